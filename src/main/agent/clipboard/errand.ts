import { emptySummary, type TextSummary } from '../../../shared/activity.ts';
import { JiyaoError, toProblem } from '../../../shared/errors.ts';
import { interfaceLanguage } from '../../../shared/interface-language.ts';
import type { LanguageModel } from '../../engines/language-model.ts';
import { languageOf } from '../../notes/language.ts';
import { sizeOf } from '../../notes/text/patterns.ts';
import { itemSentence } from '../compose/markdown.ts';
import { en } from '../compose/words-en.ts';
import { zh } from '../compose/words-zh.ts';
import type { Errand } from '../machine.ts';
import { branch, call, sequence, type Run } from '../plan.ts';
import { knows, MODEL_TIME_MS, writeProse } from '../prose.ts';
import { keySentences } from '../tools/key-sentences.ts';
import { readCode } from '../tools/read-code.ts';
import { takeNotes } from '../tools/take-notes.ts';
import { inTextOrder } from './rank.ts';
import { findings, outline, questions } from './review.ts';
import { kindOf, MAX_CHARACTERS, tooLong } from './text.ts';

/** A shorter text is its own summary. It may also be a copied password, which no model should see. */
const MIN_WORDS_FOR_MODEL = 40;
/** About five hours of talk. A longer transcript is summarized like prose. */
const MAX_NOTED_CHARACTERS = 300_000;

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
  readonly #sentences = call(keySentences, () => ({
    text: this.#request.text,
    isTranscript: this.summary.kind === 'transcript',
  }));
  readonly #notes = call(takeNotes, () => ({ text: this.#request.text }));
  readonly #code = call(readCode, () => ({ text: this.#request.text, isDiff: this.summary.kind === 'diff' }));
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

  callTools(): Promise<void> {
    const { kind, characters } = this.summary;
    const showKeySentences = async (): Promise<void> =>
      this.#update({ state: 'writing', keySentences: this.#sentences.result!.data.key });
    const isNoted = (): boolean => kind === 'transcript' && characters <= MAX_NOTED_CHARACTERS;
    const plan = branch(
      () => kind === 'code' || kind === 'diff',
      this.#code,
      sequence(this.#sentences, showKeySentences, branch(isNoted, this.#notes)),
    );
    return plan(this.#run, this.#run.context.signal);
  }

  processResult(): void {
    const [code, items] = [this.#code.result?.data, this.#notes.result?.data.items ?? []];
    if (code) {
      this.#checked = findings(code.lines, this.#ownLanguage).join('\n');
      this.#update({
        state: 'writing',
        keySentences: outline(code.lines, this.#ownLanguage),
        text: this.#checked,
      });
    }
    if (items.length === 0) return;
    const words = languageOf(this.#request.text) === 'zh' ? zh : en;
    this.#checked = items
      .map((item) => words.kind[item.kind] + words.colon + itemSentence(item, words))
      .join('\n');
    this.#update({ state: 'done', text: this.#checked });
  }

  async respond(): Promise<void> {
    if (this.summary.state !== 'writing') return;
    const deadline = AbortSignal.timeout(MODEL_TIME_MS);
    const signal = AbortSignal.any([this.#run.context.signal, deadline]);
    try {
      await (this.#code.result ? this.#review(signal) : this.#summarize(signal));
      this.#update({ state: 'done', text: this.#checked });
    } catch (error) {
      this.#update({
        state: 'failed',
        text: this.#checked,
        problem: deadline.aborted ? 'The model took too long.' : toProblem(error).message,
      });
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
    const { summary: gist, data } = this.#sentences.result!;
    const language = languageOf(gist);
    const model = sizeOf(gist) >= MIN_WORDS_FOR_MODEL && (await this.#model(language));
    if (!model) return;
    const arrange = (lines: string[]): string[] =>
      inTextOrder(lines.map((text, at) => ({ text, position: data.ranked[at]!.position })));
    await writeProse(
      model,
      { language, task: summaryTask(language), material: gist.split('\n'), arrange },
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

  async #review(signal: AbortSignal): Promise<void> {
    const own = await this.#model(this.#ownLanguage);
    const model = own ?? (await this.#model('en'));
    if (!model) return;
    for await (const line of questions(
      model,
      this.#code.result!.data.lines,
      own ? this.#ownLanguage : 'en',
      signal,
    ))
      this.#update({ text: (this.#checked += `\n${line}`) });
  }

  #update(change: Partial<TextSummary>): void {
    this.#run.context.signal.throwIfAborted();
    this.#request.onChange((this.summary = { ...this.summary, ...change }), this.#checked);
  }
}
