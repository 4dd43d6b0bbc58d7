import { accessSync, constants, mkdirSync, statfsSync } from 'node:fs';
import type { Notice } from '../../shared/activity.ts';
import { toMs } from '../../shared/audio.ts';
import { JiyaoError } from '../../shared/errors.ts';
import { MAX_MEETING_HOURS, MAX_MEETING_MS } from '../../shared/limits.ts';

/** Left for the library, which must still be able to finish the meeting. */
const RESERVE_BYTES = 16 << 20;
/** Both channels, as the far side may join at any moment. */
const BYTES_A_SAMPLE = 4;
const WARN_AT_MINUTES = [60, 10];

/** How much longer one recording can go on, before the disk is full or it is too long. */
export class Room {
  readonly #folder: string;
  #warnings = 0;

  constructor(folder: string) {
    this.#folder = folder;
    try {
      mkdirSync(folder, { recursive: true, mode: 0o700 });
      accessSync(folder, constants.W_OK);
    } catch (cause) {
      throw new JiyaoError('read-only', `Cannot record: ${folder} is read-only, or not yours to write to.`, {
        cause,
      });
    }
    if (this.#minutesLeft() <= 0)
      throw new JiyaoError('disk-full', `The disk that holds ${folder} is full. Free some space to record.`);
  }

  /** Throws when the recording must stop, and gives each warning once. */
  check(elapsedMs: number): Notice | null {
    if (elapsedMs >= MAX_MEETING_MS)
      throw new JiyaoError('recording-limit', `a recording lasts at most ${MAX_MEETING_HOURS} hours.`);
    const minutes = this.#minutesLeft();
    if (minutes <= 0) throw new Error('the disk is full.');
    const due = WARN_AT_MINUTES.filter((limit) => minutes <= limit).length;
    if (due <= this.#warnings) return null;
    this.#warnings = due;
    const message = `The disk is nearly full: it has room for about ${minutes} min of recording. Free some space.`;
    return { level: 'error', code: 'disk-low', message };
  }

  #minutesLeft(): number {
    const { blocks, bavail, bsize } = statfsSync(this.#folder);
    // Some network drives state no size.
    return blocks === 0
      ? Infinity
      : Math.ceil(toMs((bavail * bsize - RESERVE_BYTES) / BYTES_A_SAMPLE) / 60_000);
  }
}
