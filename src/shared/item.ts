import { z } from 'zod';

export const ItemKind = z.enum(['requirement', 'decision', 'todo', 'risk', 'question']);
export type ItemKind = z.infer<typeof ItemKind>;

/** The supporting words, with their time, so that they outlive a new transcription. */
export const Quote = z.object({
  segmentId: z.number().int(),
  startMs: z.number().nullable(),
  endMs: z.number().nullable(),
  speaker: z.string().nullable(),
  text: z.string(),
});
export type Quote = z.infer<typeof Quote>;

/** What a person can change in an item. */
export const ItemContent = z.object({
  kind: ItemKind,
  text: z.string().min(1).max(5000),
  owner: z.string().max(200).nullable(),
  due: z.iso.date().nullable(),
  acceptanceCriteria: z.array(z.string()),
  modules: z.array(z.string()),
  /** A ticked todo. */
  done: z.boolean(),
});
export type ItemContent = z.infer<typeof ItemContent>;

export const Item = z.object({
  id: z.number().int(),
  ...ItemContent.shape,
  /** Segment ids, the strongest first. */
  evidence: z.array(z.number().int()),
  quotes: z.array(Quote),
  confidence: z.number().min(0).max(1),
  /** `quotation`: the model's wording failed the checks, so the item is the cleaned words themselves. */
  origin: z.enum(['model', 'quotation', 'rules', 'user']),
  /** What this item replaced, oldest first. */
  history: z.array(
    z.object({ text: z.string(), owner: z.string().nullable(), due: z.iso.date().nullable() }),
  ),
  version: z.number().int(),
  edited: z.boolean(),
});
export type Item = z.infer<typeof Item>;
