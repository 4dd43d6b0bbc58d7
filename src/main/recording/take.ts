import type { Channel } from '../../shared/meeting.ts';
import { EchoCanceller } from '../speech/echo.ts';
import type { AudioStore } from './audio-store.ts';
import { Track } from './track.ts';

/** The audio of the meeting being recorded. */
export class Take {
  readonly mic: Track;
  readonly #open: (channel: Channel, silence: number) => Track;
  readonly #systemJoined = Promise.withResolvers<Track | null>();
  readonly #ended = Promise.withResolvers<void>();
  #system: { track: Track; echo: EchoCanceller } | undefined;
  #length = 0;
  #lastSound = 0;
  #isEnded = false;

  constructor(store: AudioStore, meetingId: string) {
    this.#open = (channel, silence) => new Track(store.prepareRaw(meetingId, channel), silence);
    this.mic = this.#open('mic', 0);
  }

  get length(): number {
    return this.#length;
  }

  /** The far side, from its first sound; null if the meeting ends without any. */
  get system(): Promise<Track | null> {
    return this.#systemJoined.promise;
  }

  get ended(): Promise<void> {
    return this.#ended.promise;
  }

  get isEnded(): boolean {
    return this.#isEnded;
  }

  append(mic: Int16Array, system: Int16Array | null): void {
    if (mic.some(Boolean)) this.#lastSound = this.#length + mic.length;
    if (!this.#system && system?.some(Boolean)) {
      this.#system = { track: this.#open('system', this.#length), echo: new EchoCanceller() };
      this.#systemJoined.resolve(this.#system.track);
    }
    if (this.#system) {
      const far = new Int16Array(mic.length);
      far.set(system?.subarray(0, mic.length) ?? []);
      this.#system.track.append(far);
      const cleaned = this.#system.echo.process(mic, far);
      // A muted microphone has no echo to take out, and the filter would write the far side into it.
      this.mic.append(this.#lastSound <= this.mic.length ? cleaned.fill(0) : cleaned);
    } else {
      this.mic.append(mic);
    }
    this.#length += mic.length;
  }

  markBreak(): void {
    this.mic.markBreak();
    this.#system?.track.markBreak();
  }

  end(): void {
    try {
      if (this.#system) this.mic.append(this.#system.echo.flush());
    } finally {
      this.#isEnded = true;
      this.#systemJoined.resolve(null);
      this.#ended.resolve();
      this.mic.end();
      this.#system?.track.end();
    }
  }
}
