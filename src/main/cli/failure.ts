import { toProblem } from '../../shared/errors.ts';

/** One line on standard error, and exit status 1, or 2 for wrong usage. */
export function reportFailure(error: unknown): void {
  // Not the whole error: its cause can quote the user's file.
  if (process.env.JIYAO_DEBUG && error instanceof Error) console.error(error.stack);
  const { code, message } = toProblem(error);
  console.error(`jiyao: ${message}`);
  process.exitCode ||= code === 'usage' ? 2 : 1;
}
