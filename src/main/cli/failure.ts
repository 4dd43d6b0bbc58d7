import { toProblem } from '../../shared/errors.ts';

/** One line on standard error, and exit status 1, or 2 for wrong usage. */
export function reportFailure(error: unknown): void {
  if (process.env.JIYAO_DEBUG) console.error(error);
  const { code, message } = toProblem(error);
  console.error(`jiyao: ${message}`);
  process.exitCode ||= code === 'usage' ? 2 : 1;
}
