import { toMs, toSamples } from '../../shared/audio.ts';
import { FRAME_SAMPLES } from '../engines/voice-api.ts';
import { concat, energy } from './pcm.ts';

/** A stretch of speech with a little silence around it. Positions are samples from the start of the meeting. */
export interface Utterance {
  start: number;
  end: number;
  samples: Int16Array;
  /** How many of the samples are the silence before the first word. */
  lead: number;
  /** Cut for length, not at a pause: the next one starts where this ends. */
  continues: boolean;
}

export interface CutterSetup {
  /** Where the first frame lies. */
  start: number;
  /** How much silence ends an utterance that has lasted this long. */
  pauseMs(lengthMs: number): number;
  /** With no such pause, it is cut at this length, at the quietest point of the last `searchMs`. */
  maxMs: number;
  searchMs: number;
  /** The most silence that it starts and ends with. */
  leadMs: number;
  tailMs: number;
}

interface Frame {
  samples: Int16Array;
  isSpeech: boolean;
}

const toFrames = (ms: number): number => Math.ceil(toSamples(ms) / FRAME_SAMPLES);

/** Silero notices a word up to this late. */
export const ONSET_MS = 320;
/** Less is a click or a cough; "no" is about twice as long. */
const MIN_SPEECH_FRAMES = toFrames(120);

/** Turns frames that are judged speech or not into utterances that never overlap. */
export class Cutter {
  readonly #setup: CutterSetup;
  #frames: Frame[] = [];
  #start: number;
  #speechFrames = 0;
  #silentFrames = 0;

  constructor(setup: CutterSetup) {
    this.#setup = setup;
    this.#start = setup.start;
  }

  /** Everything before this position has been given out, or was silence. */
  get settled(): number {
    return this.#start;
  }

  /** True when the open utterance is already what it will be, unless the speaker goes on. */
  get isPausing(): boolean {
    return this.#silentFrames >= toFrames(this.#setup.tailMs);
  }

  push(samples: Int16Array, isSpeech: boolean): Utterance | null {
    this.#frames.push({ samples, isSpeech });
    this.#silentFrames = isSpeech ? 0 : this.#silentFrames + 1;
    if (isSpeech) this.#speechFrames++;

    const lengthMs = toMs(this.#frames.length * FRAME_SAMPLES);
    if (this.#speechFrames === 0) this.#drop(this.#frames.length - toFrames(this.#setup.leadMs));
    else if (this.#silentFrames >= toFrames(this.#setup.pauseMs(lengthMs))) return this.close();
    else if (isSpeech && lengthMs >= this.#setup.maxMs) return this.#cutForLength();
    return null;
  }

  /** The utterance under way. */
  open(): Utterance | null {
    if (this.#speechFrames < MIN_SPEECH_FRAMES) return null;
    return this.#utterance(
      this.#frames.length - Math.max(0, this.#silentFrames - toFrames(this.#setup.tailMs)),
      false,
    );
  }

  close(): Utterance | null {
    const utterance = this.open();
    if (utterance) this.#drop(utterance.samples.length / FRAME_SAMPLES);
    this.#speechFrames = 0;
    return utterance;
  }

  /** The quietest three frames are most likely a gap between words. */
  #cutForLength(): Utterance {
    const loudness = this.#frames.map(({ samples, isSpeech }) => energy(samples) * (isSpeech ? 1 : 0.01));
    const around = (frame: number): number => loudness[frame - 1]! + loudness[frame]! + loudness[frame + 1]!;
    let cut = loudness.length - toFrames(this.#setup.searchMs);
    for (let frame = cut; frame < loudness.length - 1; frame++) if (around(frame) < around(cut)) cut = frame;

    const utterance = this.#utterance(cut, true);
    this.#drop(cut);
    this.#speechFrames = MIN_SPEECH_FRAMES;
    return utterance;
  }

  #utterance(frames: number, continues: boolean): Utterance {
    const samples = concat(this.#frames.slice(0, frames).map((frame) => frame.samples));
    const lead =
      Math.max(0, this.#frames.findIndex(({ isSpeech }) => isSpeech) - toFrames(ONSET_MS)) * FRAME_SAMPLES;
    return {
      start: this.#start,
      end: this.#start + samples.length,
      samples,
      lead: Math.min(lead, samples.length),
      continues,
    };
  }

  #drop(frames: number): void {
    this.#start += this.#frames.splice(0, frames).length * FRAME_SAMPLES;
  }
}
