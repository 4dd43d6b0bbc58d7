import { getSystemErrorMap } from 'node:util';
import { JiyaoError } from '../../shared/errors.ts';

/** The system's own words for a failed file operation ("permission denied"); undefined for any other error. */
export function systemCause(error: unknown): string | undefined {
  const errno = error instanceof Error && 'errno' in error ? error.errno : undefined;
  return typeof errno === 'number' ? getSystemErrorMap().get(errno)?.[1] : undefined;
}

/** Runs `action`, and says in one line why the system refused it. */
export function writing(path: string, action: () => void): void {
  try {
    action();
  } catch (error) {
    const cause = systemCause(error);
    throw cause ? new JiyaoError('cannot-write', `Cannot write ${path}: ${cause}.`) : error;
  }
}
