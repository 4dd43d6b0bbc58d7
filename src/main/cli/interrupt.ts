import type { Assistant } from '../assistant.ts';

/** Ctrl+C reaches the launcher and npm too, and each passes it on. */
const SAME_KEYPRESS_MS = 500;

let finishGracefully: (() => void) | undefined;

/** Resolves on the next Ctrl+C or SIGTERM, which then does nothing else. For commands that end that way. */
export function interrupted(until?: AbortSignal): Promise<void> {
  until?.addEventListener('abort', () => (finishGracefully = undefined));
  return new Promise((resolve) => (finishGracefully = resolve));
}

/** Any other interruption stops the work where it is, so that it can be taken up again. */
export function handleSignals(assistant: Assistant): void {
  let lastAt = -Infinity;
  const quit = (status: number): void => void assistant.close().finally(() => process.exit(status));
  for (const [signal, status] of [
    ['SIGINT', 130],
    ['SIGTERM', 143],
  ] as const) {
    process.on(signal, () => {
      if (performance.now() - lastAt < SAME_KEYPRESS_MS) return;
      lastAt = performance.now();
      if (finishGracefully) finishGracefully();
      else quit(status);
      finishGracefully = undefined;
    });
  }
  // The launcher that started this process was killed.
  process.on('disconnect', () => quit(1));
  process.channel?.unref();
  // The reader has gone, as with `jiyao list | head`. Work on the library goes on.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw error;
  });
}
