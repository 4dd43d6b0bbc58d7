import { toMs } from '../../shared/audio.ts';
import type { SpeechResult } from '../engines/speech-api.ts';
import type { Recognizer } from '../engines/speech-engine.ts';
import { FRAME_SAMPLES } from '../engines/voice-api.ts';
import type { VoiceDetector } from '../engines/voice-engine.ts';
import { CONTEXT_TOKENS } from './recognize.ts';
import { halve, lengthOf, samplesOf, type Window } from './window.ts';

/** A window and what Whisper made of it. */
export interface Heard extends SpeechResult {
  window: Window;
}

export interface HearingSetup {
  recognizer: Recognizer;
  /** A language code, or `auto`. */
  language: string;
  vocabulary: string[];
}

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

  /** Starts on a window whose context is not known yet. */
  prepare(window: Window, signal: AbortSignal): Promise<void> {
    return this.#setup.recognizer.prepare(samplesOf(window), signal);
  }

  async hear(window: Window, signal: AbortSignal, isPartial = false): Promise<Heard> {
    const { recognizer, vocabulary } = this.#setup;
    const request = {
      samples: samplesOf(window),
      language: recognizer.onlyLanguage ?? this.#setup.language,
      vocabulary,
      isPartial,
      canSplit: window.length > 1,
      heardLanguages: this.#languages,
      context: this.#context,
    };
    return { ...(await recognizer.recognize(request, signal)), window };
  }

  /**
   * Final text for a window. One that mixes languages is halved until each part has one; one that Whisper gets
   * lost in is halved once.
   */
  async hearFully(window: Window, signal: AbortSignal, isHalf = false): Promise<Heard[]> {
    const heard = await this.hear(window, signal);
    if (window.length === 1 || (!heard.isMixed && (heard.isSound || isHalf))) return [heard];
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
    this.#context = isSound ? [...this.#context, ...tokens].slice(-CONTEXT_TOKENS.full) : [];
  }
}
