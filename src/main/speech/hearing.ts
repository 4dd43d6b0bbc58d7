import { toMs } from '../../shared/audio.ts';
import type { SpeechResult } from '../engines/speech-api.ts';
import type { Recognizer } from '../engines/speech-engine.ts';
import { FRAME_SAMPLES } from '../engines/voice-api.ts';
import type { VoiceDetector } from '../engines/voice-engine.ts';
import { concat } from './pcm.ts';
import type { Window } from './window.ts';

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

const CONTEXT_CHARACTERS = Number(process.env.CTXCH ?? 160);
/** A shorter or less certain stretch says too little about the meeting's language. */
const TELLING_MS = 1500;
const TELLING_CERTAINTY = 0.5;

/** Asks Whisper about one channel, with what that channel has said so far. */
export class Hearing {
  readonly #setup: HearingSetup;
  #languages: string[] = [];
  #context = '';

  constructor(setup: HearingSetup) {
    this.#setup = setup;
  }

  get lanes(): number {
    return this.#setup.recognizer.lanes;
  }

  async hear(window: Window, signal: AbortSignal, provisional = false): Promise<Heard> {
    const { recognizer, vocabulary } = this.#setup;
    const language = recognizer.onlyLanguage ?? this.#setup.language;
    const samples = concat(window.map((utterance) => utterance.samples));
    const request = { samples, language, vocabulary, provisional, heardLanguages: this.#languages, context: this.#context };
    return { ...(await recognizer.recognize(request, signal)), window };
  }

  /** Loads the models, so that the first words do not wait for them. */
  async warmUp(detector: VoiceDetector, signal: AbortSignal): Promise<void> {
    const samples = new Int16Array(8 * FRAME_SAMPLES);
    const silence = { start: 0, end: samples.length, samples, continues: false };
    await Promise.all([this.hear([silence], signal, true), detector.detect(samples)]).finally(() => detector.close());
  }

  /** Takes a final result as the context of what follows. */
  remember({ language, languageCertainty, phrases, window }: Heard): void {
    const isTelling = languageCertainty >= TELLING_CERTAINTY && toMs(window.at(-1)!.end - window[0]!.start) >= TELLING_MS;
    if (language !== this.#languages[0]) {
      if (!isTelling && this.#languages.length > 0) return;
      this.#languages = [language, ...this.#languages.filter((other) => other !== language)];
      this.#context = '';
    }
    const text = this.#context + phrases.map((phrase) => phrase.text).join('');
    // A Han character takes about four times the tokens of a Latin one.
    const length = language === 'zh' ? CONTEXT_CHARACTERS / 4 : CONTEXT_CHARACTERS;
    this.#context = text.length > length ? text.slice(text.length - length).replace(/^\w+/, '') : text;
  }
}
