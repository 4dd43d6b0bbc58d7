/** A failure that the user can act on. `code` picks the translation; `message` is one English line. */
export class JiyaoError extends Error {
  readonly code: string;

  constructor(code: string, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

/** How an error crosses a process boundary or is shown. */
export interface Problem {
  code: string;
  message: string;
  /** The name of the file at fault, for a translation that replaces the message. */
  file?: string | undefined;
}

/** SQLite's verdict on a file's content. A full, busy or failing disk is not damage. */
export const isDamage = (error: unknown): boolean =>
  error instanceof Error && 'code' in error && /^SQLITE_(?:CORRUPT|NOTADB)/.test(String(error.code));

/** Another process held the lock for as long as SQLite waited. */
export const isLocked = (error: unknown): boolean =>
  error instanceof Error && 'code' in error && String(error.code).startsWith('SQLITE_BUSY');

export const DAMAGED_LIBRARY: Problem = {
  code: 'damaged-library',
  message: 'The library is damaged. Quit Jiyao if it is open, and run `jiyao repair`.',
};

export function toProblem(error: unknown): Problem {
  if (isDamage(error)) return DAMAGED_LIBRARY;
  if (isLocked(error))
    return { code: 'library-busy', message: 'Another program is using the library. Try again in a moment.' };
  if (error instanceof JiyaoError) return { code: error.code, message: error.message };
  if (!(error instanceof Error)) return { code: 'unexpected', message: String(error) };
  return { code: error.name === 'AbortError' ? 'cancelled' : 'unexpected', message: error.message };
}

/** An error's words, to go inside another sentence. */
export const causeOf = (error: unknown): string => toProblem(error).message.replace(/\.$/, '');
