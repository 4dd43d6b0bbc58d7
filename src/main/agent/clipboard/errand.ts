import { emptySummary, failedWith, type TextSummary } from '../../../shared/activity.ts';
import type { FoundItem } from '../../../shared/ask.ts';
import { JiyaoError, toProblem } from '../../../shared/errors.ts';
import { interfaceLanguage } from '../../../shared/interface-language.ts';
import type { LanguageModel } from '../../engines/language-model.ts';
import { languageOf } from '../../notes/language.ts';
import { sizeOf } from '../../notes/text/patterns.ts';
import { itemSentence } from '../compose/markdown.ts';
import { wordsFor } from '../compose/words.ts';
import type { Errand } from '../orchestrator/machine.ts';
import type { Run } from '../orchestrator/run.ts';
import { knows, MODEL_TIME_MS, writeProse } from '../model/prose.ts';
import { keySentences } from './key-sentences.ts';
import { readCode, type CodeLine } from './read-code.ts';
import { takeNotes } from './take-notes.ts';
import { inTextOrder, type Sentence } from './rank.ts';
import { findings, outline, questions } from './review.ts';
import { kindOf, MAX_CHARACTERS, tooLong } from './text.ts';

/** A shorter text is its own summary. It may also be a copied password, which no model should see. */
const MIN_WORDS_FOR_MODEL = 40;
/** About five hours of talk. A longer transcript is summarized like prose. */
const MAX_NOTED_CHARACTERS = 300_000;
const TOO_SLOW = { code: 'slow-model', message: 'The model took too long.' };

export interface SummaryRequest {
  text: string;
  /** An installed or remote model. It is never downloaded for this. */
  findModel(language: string): Promise<LanguageModel | null>;
  signal: AbortSignal;
  /** `checked` is the start of `summary.text` that will not change. */
  onChange(summary: TextSummary, checked: string): void;
}

export const summaryTask = (language: string): string =>
  language === 'zh'
    ? '用两到四句中文概括上文的要点。只写文中有的内容，保留人名、数字和日期。'
    : `Summarize the main points of the text above in two to four sentences, in ${new Intl.DisplayNames(['en'], { type: 'language' }).of(language)}. Use only facts from the text.`;

/** Key sentences at once; then a summary, notes or a review. A failing model leaves what came before. */
export class ClipboardErrand implements Errand {
  summary: TextSummary;
  readonly #request: SummaryRequest;
  readonly #run: Run;
  #ranked: Sentence[] = [];
  #items: FoundItem[] = [];
  #code: CodeLine[] | undefined;
  #checked = '';

  constructor(request: SummaryRequest, run: Run) {
    this.summary = emptySummary(request.text.length);
    this.#request = request;
    this.#run = run;
  }

  async analyze(): Promise<boolean> {
    const { text } = this.#request;
    if (text.length > MAX_CHARACTERS) throw tooLong();
    this.summary.kind = kindOf(text);
    return text.trim() !== '';
  }

  clarify(): void {
    this.#update({ state: 'empty' });
  }

  async callTools(): Promise<void> {
    const [{ text }, { kind }] = [this.#request, this.summary];
    if (kind === 'code' || kind === 'diff') {
      this.#code = (await this.#run.call(readCode, { text, isDiff: kind === 'diff' })).lines;
      return;
    }
    const isTranscript = kind === 'transcript';
    const { key, ranked } = await this.#run.call(keySentences, { text, isTranscript });
    this.#ranked = ranked;
    this.#update({ state: 'writing', keySentences: key });
    if (isTranscript && text.length <= MAX_NOTED_CHARACTERS)
      this.#items = (await this.#run.call(takeNotes, { text })).items;
  }

  processResult(): void {
    if (this.#code) {
      this.#checked = findings(this.#code, this.#ownLanguage).join('\n');
      this.#update({
        state: 'writing',
        keySentences: outline(this.#code, this.#ownLanguage),
        text: this.#checked,
      });
    } else if (this.#items.length > 0) {
      const words = wordsFor(languageOf(this.#request.text));
      const lines = this.#items.map(
        (item) => words.kind[item.kind] + words.colon + itemSentence(item, words),
      );
      this.#checked = lines.join('\n');
      this.#update({ state: 'done', text: this.#checked });
    }
  }

  async respond(): Promise<void> {
    if (this.summary.state !== 'writing') return;
    const deadline = AbortSignal.timeout(MODEL_TIME_MS);
    const signal = AbortSignal.any([this.#run.context.signal, deadline]);
    try {
      await (this.#code ? this.#review(this.#code, signal) : this.#summarize(signal));
      this.#update({ state: 'done', text: this.#checked });
    } catch (error) {
      this.#update({ ...failedWith(deadline.aborted ? TOO_SLOW : toProblem(error)), text: this.#checked });
    }
  }

  handleError(error: unknown): void {
    throw error;
  }

  /** Code has no language, so its review is in the user's. */
  get #ownLanguage(): 'en' | 'zh' {
    const { locale } = new Intl.DateTimeFormat().resolvedOptions();
    return interfaceLanguage(this.#run.context.settings.interfaceLanguage, locale) === 'en' ? 'en' : 'zh';
  }

  async #model(language: string): Promise<LanguageModel | null> {
    const model = await this.#request.findModel(language);
    if (!model || !knows(model, language)) return null;
    this.#update({ remoteHost: model.remoteHost });
    return model;
  }

  async #summarize(signal: AbortSignal): Promise<void> {
    const material = this.#ranked.map(({ text }) => text);
    const gist = material.join('\n');
    const language = languageOf(gist);
    const model = sizeOf(gist) >= MIN_WORDS_FOR_MODEL && (await this.#model(language));
    if (!model) return;
    const arrange = (lines: string[]): string[] =>
      inTextOrder(lines.map((text, at) => ({ text, position: this.#ranked[at]!.position })));
    await writeProse(
      model,
      { language, task: summaryTask(language), material, arrange },
      {
        signal,
        onDraft: ({ checked, pending }) => {
          this.#checked = checked.trimEnd();
          if (!signal.aborted) this.#update({ text: checked + pending });
        },
      },
    );
    if (!this.#checked)
      throw new JiyaoError('bad-summary', 'The model wrote nothing that the text supports.');
  }

  async #review(code: CodeLine[], signal: AbortSignal): Promise<void> {
    const own = await this.#model(this.#ownLanguage);
    const model = own ?? (await this.#model('en'));
    if (!model) return;
    for await (const line of questions(model, code, own ? this.#ownLanguage : 'en', signal))
      this.#update({ text: (this.#checked += `\n${line}`) });
  }

  #update(change: Partial<TextSummary>): void {
    this.#run.context.signal.throwIfAborted();
    this.#request.onChange((this.summary = { ...this.summary, ...change }), this.#checked);
  }
}
