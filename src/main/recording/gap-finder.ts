import os from 'node:os';
import type { CaptureStamp } from '../../shared/activity.ts';

/** Less is a busy audio thread. */
const SHORTEST_STALL_MS = 1000;
/** macOS counts its uptime in whole seconds. */
const CLOCKS_AGREE_MS = 1500;

/** Unlike the time of day it cannot be set, and unlike `performance.now` it counts sleep on every system. */
export const uptimeMs = (): number => os.uptime() * 1000;

/**
 * Notices time that a page did not capture: it crashed, its audio stalled, or the computer slept. It goes by when
 * chunks were captured, since those that only arrive late are not lost.
 */
export class GapFinder {
  #last: { capturedAt: number; arrivedAt: number } | undefined;

  /** How much is missing before this chunk. */
  follow({ capturedAt, isFirst }: CaptureStamp, chunkMs: number): number {
    const [last, arrivedAt] = [this.#last, uptimeMs()];
    this.#last = { capturedAt, arrivedAt };
    if (!last) return 0;
    const [passedMs, waitedMs] = [capturedAt - last.capturedAt, arrivedAt - last.arrivedAt];
    const wasClockSet = passedMs < 0 || passedMs > waitedMs + CLOCKS_AGREE_MS;
    if (isFirst) return Math.max(0, (wasClockSet ? waitedMs : passedMs) - chunkMs);
    return wasClockSet || passedMs - chunkMs < SHORTEST_STALL_MS ? 0 : passedMs - chunkMs;
  }

  /** The time up to the next chunk is left out on purpose. */
  forget(): void {
    this.#last = undefined;
  }
}
