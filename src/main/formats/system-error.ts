import { getSystemErrorMap } from 'node:util';

/** The system's own words for a failed file operation ("permission denied"); undefined for any other error. */
export function systemCause(error: unknown): string | undefined {
  const errno = error instanceof Error && 'errno' in error ? error.errno : undefined;
  return typeof errno === 'number' ? getSystemErrorMap().get(errno)?.[1] : undefined;
}
