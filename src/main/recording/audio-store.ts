import { existsSync, mkdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { toSamples } from '../../shared/audio.ts';
import { Channel } from '../../shared/meeting.ts';
import { PARTIAL, type MediaEngine } from '../engines/media-engine.ts';
import { againIfLost } from '../engines/supervisor.ts';
import { remove } from '../files.ts';
import { pathsIn } from '../memory/files.ts';
import { silence, type Audio } from '../speech/pcm.ts';
import { readRaw, silenceRaw } from './raw-file.ts';

/**
 * A folder for each meeting. A recording is `mic.pcm` and `system.pcm` until it is compressed to `.opus`,
 * with `mix.opus` for playback when there are two. An imported file is kept as `mix.opus` alone.
 */
export class AudioStore {
  readonly #root: string;
  readonly #media: MediaEngine;

  constructor(home: string, media: MediaEngine) {
    this.#root = join(home, 'audio');
    this.#media = media;
  }

  prepareRaw(meetingId: string, channel: Channel): string {
    return this.#prepare(meetingId, `${channel}.pcm`);
  }

  /** In samples; null once the recording is compressed. */
  rawLength(meetingId: string): number | null {
    const [mic] = this.#rawFiles(meetingId);
    return mic ? Math.floor(statSync(mic).size / 2) : null;
  }

  /** Every channel that is kept. That of an imported file is null. */
  channels(meetingId: string): { channel: Channel | null; audio: Audio }[] {
    const recorded = Channel.options.flatMap((channel) => {
      const [raw, opus] = [
        this.#existing(meetingId, `${channel}.pcm`),
        this.#existing(meetingId, `${channel}.opus`),
      ];
      return raw
        ? { channel, audio: readRaw(raw) }
        : opus
          ? { channel, audio: this.#media.decode(opus) }
          : [];
    });
    const imported = this.#existing(meetingId, 'mix.opus');
    return recorded.length === 0 && imported
      ? [{ channel: null, audio: this.#media.decode(imported) }]
      : recorded;
  }

  compressedFile(meetingId: string): string | undefined {
    return this.#existing(meetingId, 'mix.opus') ?? this.#existing(meetingId, 'mic.opus');
  }

  /** The raw channels added together. */
  async *mix(meetingId: string, start = 0, end = Infinity): Audio {
    const [mic, system] = this.#rawFiles(meetingId).map((file) =>
      readRaw(file, start, end)[Symbol.asyncIterator](),
    );
    try {
      for (let near; mic && !(near = await mic.next()).done;) {
        const far = (await system?.next())?.value as Int16Array | undefined;
        yield near.value.map((sample, index) =>
          Math.max(-32_768, Math.min(32_767, sample + (far?.[index] ?? 0))),
        );
      }
    } finally {
      await Promise.all([mic?.return?.(), system?.return?.()]);
    }
  }

  async keepImported(meetingId: string, path: string, signal: AbortSignal): Promise<void> {
    await this.#media.encode(this.#media.decode(path), this.#prepare(meetingId, 'mix.opus'), signal);
  }

  /** The raw files go only after every compressed one is whole. */
  async compress(meetingId: string, signal: AbortSignal): Promise<void> {
    const raw = this.#rawFiles(meetingId);
    if (raw.length > 1)
      await this.#media.encode(this.mix(meetingId), this.#prepare(meetingId, 'mix.opus'), signal);
    // A crash can leave a channel that had only just joined without a sample.
    for (const file of raw.filter((path) => statSync(path).size > 1))
      await this.#media.encode(readRaw(file), file.replace(/pcm$/, 'opus'), signal);
    // The microphone's goes last: while it is there, the work counts as unfinished.
    for (const file of raw.toReversed()) remove(file);
  }

  /** Replaces a stretch by silence in every file of a meeting. If it is interrupted, it can be run again. */
  async silence(meetingId: string, startMs: number, endMs: number): Promise<void> {
    const range = { start: toSamples(startMs), end: toSamples(endMs) };
    const files = pathsIn(join(this.#root, meetingId));
    const ending = (extension: string): string[] => files.filter((file) => file.endsWith(extension));
    for (const file of ending(PARTIAL)) remove(file);
    for (const file of ending('.pcm')) await silenceRaw(file, range);
    for (const file of ending('.opus'))
      await againIfLost(() => this.#media.encode(silence(this.#media.decode(file), [range]), file));
  }

  remove(meetingId: string): void {
    remove(join(this.#root, meetingId));
  }

  #rawFiles(meetingId: string): string[] {
    return Channel.options.flatMap((channel) => this.#existing(meetingId, `${channel}.pcm`) ?? []);
  }

  #existing(meetingId: string, name: string): string | undefined {
    const path = join(this.#root, meetingId, name);
    return existsSync(path) ? path : undefined;
  }

  #prepare(meetingId: string, name: string): string {
    mkdirSync(join(this.#root, meetingId), { recursive: true, mode: 0o700 });
    return join(this.#root, meetingId, name);
  }
}
