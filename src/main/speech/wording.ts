import type { Settings } from '../../shared/settings.ts';
import { punctuate, scriptConverter } from './chinese.ts';

/** A longer prompt slows every utterance and biases less; the terms past it are still repaired. */
const PROMPT_CHARACTERS = 200;

/** Turns Whisper's text into the text that the user reads. */
export class Wording {
  readonly #settings: Settings;
  readonly #terms: string[];
  #convertScript: Promise<(text: string) => string> | undefined;
  #repair: Promise<(text: string) => string> | undefined;

  constructor(settings: Settings) {
    this.#settings = settings;
    // The newest entries first: they come from the latest corrections.
    this.#terms = settings.glossary.map(({ term }) => term).reverse();
  }

  /** The terms that Whisper is told to expect. */
  get vocabulary(): string[] {
    let length = 0;
    return this.#terms.filter((term) => (length += term.length + 2) <= PROMPT_CHARACTERS);
  }

  async finish(heard: string, language: string): Promise<string> {
    // Subtitles, which Whisper learned from, mark a new speaker with a dash.
    let text = heard.replaceAll(/\s+/g, ' ').trim().replace(/^- ?/, '');
    if (language === 'zh' || language === 'yue') {
      text = punctuate((await (this.#convertScript ??= scriptConverter(this.#settings.chineseScript)))(text));
    }
    if (this.#terms.length === 0) return text;
    this.#repair ??= import('./glossary.ts').then(({ glossaryRepair }) => glossaryRepair(this.#terms));
    return (await this.#repair)(text);
  }
}
