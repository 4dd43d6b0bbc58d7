import { toMs } from '../../shared/audio.ts';
import type { SpeechResult } from '../engines/speech-api.ts';
import type { Recognizer } from '../engines/speech-engine.ts';
import { FRAME_SAMPLES } from '../engines/voice-api.ts';
import type { VoiceDetector } from '../engines/voice-engine.ts';
import { concat } from './pcm.ts';
import { halve, lengthOf, type Window } from './window.ts';

/** A window and what Whisper made of it. */
export interface Heard extends SpeechResult {
  window: Window;
}

export interface HearingSetup {
  recognizer: Recognizer;
  /** A language code, or `auto`. */
  language: string;
  vocabulary: string[];
  isLive: boolean;
}

/** A file gets all the context that Whisper reads; live, each token of it adds delay. */
const FILE_CONTEXT_TOKENS = 223;
const LIVE_CONTEXT_TOKENS = 64;
/** A shorter or less certain stretch says too little about the meeting's language. */
const TELLING_MS = 1500;
const TELLING_CERTAINTY = 0.5;

/** Asks Whisper about one channel, with what that channel has said so far. */
export class Hearing {
  readonly #setup: HearingSetup;
  #languages: string[] = [];
  #context: number[] = [];

  constructor(setup: HearingSetup) {
    this.#setup = setup;
  }

  get lanes(): number {
    return this.#setup.recognizer.lanes;
  }

  async hear(window: Window, signal: AbortSignal, once = false): Promise<Heard> {
    const { recognizer, vocabulary } = this.#setup;
    const language = recognizer.onlyLanguage ?? this.#setup.language;
    const samples = concat(window.map((utterance) => utterance.samples));
    const request = {
      samples,
      language,
      vocabulary,
      once,
      heardLanguages: this.#languages,
      context: this.#context,
    };
    return { ...(await recognizer.recognize(request, signal)), window };
  }

  /**
   * Final text for a window. One that mixes languages is halved until each part has one; one that Whisper got
   * lost in is halved once, which serves better than hearing it whole again.
   */
  async hearFully(window: Window, signal: AbortSignal, isHalf = false): Promise<Heard[]> {
    const canHalve = window.length > 1;
    const heard = await this.hear(window, signal, canHalve && !isHalf);
    if (!canHalve || (!heard.isMixed && (heard.isSound || isHalf))) return [heard];
    return (await Promise.all(halve(window).map((half) => this.hearFully(half, signal, true)))).flat();
  }

  /** Loads the models, so that the first words do not wait for them. */
  async warmUp(detector: VoiceDetector, signal: AbortSignal): Promise<void> {
    const samples = new Int16Array(8 * FRAME_SAMPLES);
    const silence = { start: 0, end: samples.length, samples, lead: 0, continues: false };
    await Promise.all([this.hear([silence], signal, true), detector.detect(samples)]).finally(() =>
      detector.close(),
    );
  }

  /** Takes a final result as the context of what follows. A faulty one would spread its fault. */
  remember({ language, languageCertainty, tokens, isSound, window }: Heard): void {
    const isTelling = languageCertainty >= TELLING_CERTAINTY && toMs(lengthOf(window)) >= TELLING_MS;
    if (language !== this.#languages[0]) {
      if (!isTelling && this.#languages.length > 0) return;
      this.#languages = [language, ...this.#languages.filter((other) => other !== language)];
      this.#context = [];
    }
    this.#context = isSound
      ? [...this.#context, ...tokens].slice(-(this.#setup.isLive ? LIVE_CONTEXT_TOKENS : FILE_CONTEXT_TOKENS))
      : [];
  }
}
