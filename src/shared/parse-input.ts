import { z } from 'zod';
import { JiyaoError } from './errors.ts';

/** What a schema found wrong, on one line. */
export const faultsOf = (error: z.ZodError): string => z.prettifyError(error).replaceAll(/\s+/g, ' ');

/** Input that does not fit its schema is a failure that the user can act on. */
export function parseInput<Output>(schema: z.ZodType<Output>, input: unknown): Output {
  const parsed = schema.safeParse(input);
  if (!parsed.success) throw new JiyaoError('bad-input', faultsOf(parsed.error));
  return parsed.data;
}
