import { closeSync, fdatasync, openSync, truncateSync, writeFileSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { SAMPLE_RATE } from '../../shared/audio.ts';
import type { Audio } from '../speech/pcm.ts';

const READ_SAMPLES = 2 * SAMPLE_RATE;
/** A write survives the process at once; this bounds what a power cut can take. */
const SYNC_SAMPLES = 2 * SAMPLE_RATE;

/** The samples of a raw file from `start` up to `end`, or as far as the file goes. */
export async function* readRaw(path: string, start = 0, end = Infinity): Audio {
  const file = await open(path);
  try {
    for (let position = start; position < end;) {
      const chunk = new Int16Array(Math.min(READ_SAMPLES, end - position));
      const { bytesRead } = await file.read(chunk, 0, chunk.byteLength, position * 2);
      if (bytesRead < 2) return;
      position += bytesRead >> 1;
      yield chunk.subarray(0, bytesRead >> 1);
    }
  } finally {
    await file.close();
  }
}

/** One channel being recorded: raw 16-bit samples, so that whatever was written is a valid file. */
export class Track {
  readonly #path: string;
  readonly #file: number;
  #length: number;
  #synced = 0;
  #breakAt = -1;
  #isEnded = false;
  #changed = Promise.withResolvers<void>();

  /** A channel that joins late starts with `silence` samples. */
  constructor(path: string, silence = 0) {
    this.#path = path;
    this.#length = silence;
    writeFileSync(path, '', { mode: 0o600 });
    truncateSync(path, silence * 2);
    this.#file = openSync(path, 'a');
  }

  get length(): number {
    return this.#length;
  }

  append(samples: Int16Array): void {
    writeFileSync(this.#file, samples);
    this.#length += samples.length;
    if (this.#length - this.#synced >= SYNC_SAMPLES) {
      this.#synced = this.#length;
      // A failing disk is reported by the next write.
      fdatasync(this.#file, () => {});
    }
    this.#announce();
  }

  /** Tells followers that the words so far are complete, because the recording is paused. */
  markBreak(): void {
    this.#breakAt = this.#length;
    this.#announce();
  }

  end(): void {
    this.#isEnded = true;
    this.#announce();
    closeSync(this.#file);
  }

  /** Reads from the disk, waiting for more until the track ends. A reader may be any distance behind. */
  async *follow(start: number, signal: AbortSignal): Audio {
    const wake = (): void => this.#announce();
    signal.addEventListener('abort', wake);
    try {
      for (let position = start; position < this.#length || !this.#isEnded;) {
        signal.throwIfAborted();
        const [end, changed] = [this.#length, this.#changed.promise];
        if (position < end) yield* readRaw(this.#path, position, end);
        position = Math.max(position, end);
        if (position === this.#breakAt) yield new Int16Array();
        await changed;
      }
    } finally {
      signal.removeEventListener('abort', wake);
    }
  }

  #announce(): void {
    this.#changed.resolve();
    if (!this.#isEnded) this.#changed = Promise.withResolvers();
  }
}
