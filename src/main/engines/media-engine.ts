import { randomUUID } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { remove, replace } from '../files.ts';
import type { SpawnChild } from './child.ts';
import { mediaApi, type MediaInfo } from './media-api.ts';
import { SupervisedWorker, againIfLost } from './supervisor.ts';

const OPTIONS = { timeoutMs: 60_000 };
/** The ending of a file that is being written. */
export const PARTIAL = '.partial';

/** FFmpeg's decoders and the Opus encoder, in a supervised process. Audio passes through as a stream. */
export class MediaEngine {
  readonly #worker: SupervisedWorker<typeof mediaApi>;
  #openStreams = 0;

  constructor(spawn: SpawnChild) {
    this.#worker = new SupervisedWorker({ name: 'media', api: mediaApi, spawn });
  }

  async probe(path: string): Promise<MediaInfo> {
    const stream = this.#open();
    try {
      return await againIfLost(() => this.#worker.call('probe', { path }, OPTIONS));
    } finally {
      this.#close(stream);
    }
  }

  async *decode(path: string): AsyncGenerator<Int16Array> {
    const stream = this.#open();
    try {
      await this.#worker.call('startReading', { stream, path }, OPTIONS);
      for (let samples; (samples = await this.#worker.call('read', { stream }, OPTIONS));) yield samples;
    } finally {
      this.#close(stream);
    }
  }

  /** The file appears only once it is whole and on the disk: its source is deleted next. */
  async encode(audio: AsyncIterable<Int16Array>, path: string, signal?: AbortSignal): Promise<void> {
    const partial = path + PARTIAL;
    // A new file, as the worker of a killed process may still have the old one open.
    remove(partial);
    const stream = this.#open();
    try {
      await writeFile(partial, '', { mode: 0o600 });
      await this.#worker.call('startWriting', { stream, path: partial }, OPTIONS);
      for await (const samples of audio)
        await this.#worker.call('write', { stream, samples }, { ...OPTIONS, signal });
      await this.#worker.call('write', { stream, samples: null }, OPTIONS);
      await replace(path, partial);
    } finally {
      this.#close(stream);
      remove(partial);
    }
  }

  close(): void {
    this.#worker.stop();
  }

  #open(): string {
    this.#openStreams++;
    return randomUUID();
  }

  /** A stream can rest for a whole meeting, so the process ends by their count and not by idle time. */
  #close(stream: string): void {
    this.#openStreams--;
    this.#worker.release('close', { stream });
    setTimeout(() => this.#openStreams === 0 && this.close(), 30_000).unref();
  }
}
