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
}

export function toProblem(error: unknown): Problem {
  if (error instanceof JiyaoError) return { code: error.code, message: error.message };
  if (!(error instanceof Error)) return { code: 'unexpected', message: String(error) };
  return { code: error.name === 'AbortError' ? 'cancelled' : 'unexpected', message: error.message };
}
