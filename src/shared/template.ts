import { z } from 'zod';
import { ItemKind } from './item.ts';

export const Section = z.enum(['summary', 'topics', ...ItemKind.options]);
export type Section = z.infer<typeof Section>;

/** Which sections the notes show, in which order, optionally under other headings. */
export const Template = z.object({
  id: z.string(),
  name: z.object({ en: z.string(), zh: z.string() }),
  sections: z.array(z.object({ section: Section, heading: z.object({ en: z.string(), zh: z.string() }) })),
});
export type Template = z.infer<typeof Template>;
