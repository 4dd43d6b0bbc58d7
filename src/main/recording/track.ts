import { close, fdatasync, openSync, truncateSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { promisify } from 'node:util';
import { SAMPLE_RATE } from '../../shared/audio.ts';
import { syncFolder } from '../files.ts';
import type { Audio } from '../speech/pcm.ts';
import { readRaw } from './raw-file.ts';

/** A write survives the process at once; this bounds what a power cut can take. */
const SYNC_SAMPLES = SAMPLE_RATE / 2;

/** One channel being recorded: raw 16-bit samples, so that whatever was written is a valid file. */
export class Track {
  readonly #path: string;
  readonly #file: number;
  #length: number;
  /** A follower that keeps up needs nothing else, which spares it the disk. */
  #latest = new Int16Array();
  #synced = 0;
  /** Never rejects. */
  #syncing: Promise<unknown>;
  #isSyncWaiting = false;
  #syncFailure: unknown;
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
    this.#syncing = Promise.all([dirname(path), dirname(dirname(path))].map(syncFolder));
  }

  get length(): number {
    return this.#length;
  }

  append(samples: Int16Array): void {
    if (this.#syncFailure) throw this.#syncFailure;
    writeFileSync(this.#file, samples);
    this.#length += samples.length;
    this.#latest = samples.slice();
    if (this.#length - this.#synced >= SYNC_SAMPLES) this.#sync();
    this.#announce();
  }

  /** Tells followers that the words so far are complete, because the recording is paused or has a gap. */
  markBreak(): void {
    this.#breakAt = this.#length;
    this.#sync();
    this.#announce();
  }

  end(): void {
    this.#isEnded = true;
    this.#announce();
    this.#sync();
    void this.#syncing.then(() => close(this.#file, () => {}));
  }

  /** Reads from the disk, waiting for more until the track ends. A reader may be any distance behind. */
  async *follow(start: number, signal: AbortSignal): Audio {
    const wake = (): void => this.#announce();
    signal.addEventListener('abort', wake);
    try {
      for (let position = start; position < this.#length || !this.#isEnded;) {
        signal.throwIfAborted();
        const [end, changed] = [this.#length, this.#changed.promise];
        if (position < end)
          yield* end - position === this.#latest.length ? [this.#latest] : readRaw(this.#path, position, end);
        position = Math.max(position, end);
        if (position === this.#breakAt) yield new Int16Array();
        await changed;
      }
    } finally {
      signal.removeEventListener('abort', wake);
    }
  }

  /** One at a time and off this thread, so that a slow disk holds nothing up. */
  #sync(): void {
    if (this.#isSyncWaiting) return;
    this.#isSyncWaiting = true;
    this.#syncing = this.#syncing
      .then(() => {
        [this.#isSyncWaiting, this.#synced] = [false, this.#length];
        return promisify(fdatasync)(this.#file);
      })
      // The system reports a failed write-back only here, and only once.
      .catch((error: unknown) => (this.#syncFailure = error));
  }

  #announce(): void {
    this.#changed.resolve();
    if (!this.#isEnded) this.#changed = Promise.withResolvers();
  }
}
