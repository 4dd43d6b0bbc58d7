const TICKS = 10;

/**
 * Calls `onSilence` after `timeoutMs` without a reset. It counts ticks, of which the computer's sleep is only one:
 * on macOS and Windows a plain timer would fire on waking, before the worker had a chance to answer.
 */
export function startWatchdog(timeoutMs: number, onSilence: () => void): { reset(): void; stop(): void } {
  let ticks = 0;
  const timer = setInterval(() => ++ticks > TICKS && onSilence(), timeoutMs / TICKS);
  return { reset: () => void (ticks = 0), stop: () => clearInterval(timer) };
}
