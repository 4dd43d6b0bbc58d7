import type { TextSummary } from '../../shared/activity.ts';
import { JiyaoError, toProblem } from '../../shared/errors.ts';
import type { LanguageModel } from '../engines/language-model.ts';
import { hasCues, readCues } from '../formats/in/cues.ts';
import { splitLines, unwrap } from '../formats/in/lines.ts';
import { languageOf } from '../notes/language.ts';
import { sizeOf } from '../notes/text/patterns.ts';
import { inTextOrder, rankSentences } from './rank.ts';
import { sentencesOf, splitSentences } from './sentences.ts';
import { writeSummary } from './write-summary.ts';

export const MAX_CHARACTERS = 2_000_000;
/** A shorter text is its own summary. It may also be a copied password, which no model should see. */
const MIN_WORDS_FOR_MODEL = 40;
const MODEL_TIME_MS = 120_000;

export interface SummaryRequest {
  text: string;
  /** An installed or remote model. It is never downloaded for this. */
  findModel(language: string): Promise<LanguageModel | null>;
  signal: AbortSignal;
  /** `checked` is the start of `summary.text` that will not change. */
  onChange(summary: TextSummary, checked: string): void;
}

export const tooLong = (): JiyaoError =>
  new JiyaoError(
    'too-long',
    `The text is too long to summarize: the limit is ${MAX_CHARACTERS.toLocaleString('en')} characters.`,
  );

export const emptySummary = (characters: number): TextSummary => ({
  state: 'empty',
  keySentences: [],
  text: '',
  characters,
  remoteHost: null,
  problem: null,
});

export const withSpeaker = ({ speaker, text }: { speaker: string | null; text: string }): string =>
  speaker ? `${speaker}: ${text}` : text;

/** Captions become one line for each sentence, under its speaker, so that "I will" still says who. */
function withoutCaptionTimes(text: string): string {
  const lines = splitLines(text);
  if (!hasCues(lines)) return text;
  const sentences: { speaker: string | null; text: string }[] = [];
  for (const { speaker, text: said } of readCues(lines).segments) {
    const last = sentences.at(-1);
    const goesOn = last?.speaker === speaker && last.text.length < 300 && !/[.!?。！？]$/.test(last.text);
    const whole = goesOn ? unwrap([sentences.pop()!.text, said]) : said;
    for (const sentence of splitSentences(whole)) sentences.push({ speaker, text: sentence.trim() });
  }
  return sentences.map(withSpeaker).join('\n');
}

/** Reports key sentences at once, then the model's summary as it is written. A failing model leaves the former. */
export async function summarize({ text, findModel, signal, onChange }: SummaryRequest): Promise<TextSummary> {
  if (text.length > MAX_CHARACTERS) throw tooLong();
  let summary = emptySummary(text.length);
  let checked = '';
  function update(change: Partial<TextSummary>): TextSummary {
    signal.throwIfAborted();
    onChange((summary = { ...summary, ...change }), checked);
    return summary;
  }

  const ranked = await rankSentences(await sentencesOf(withoutCaptionTimes(text), signal), signal);
  if (ranked.length === 0) return update({ state: text.trim() ? 'done' : 'empty' });
  const keySentences = inTextOrder(
    ranked.slice(0, Math.min(7, Math.max(3, Math.round(Math.log2(ranked.length))))),
  );
  const gist = ranked.map((sentence) => sentence.text).join('\n');
  if (sizeOf(gist) < MIN_WORDS_FOR_MODEL) return update({ state: 'done', keySentences });
  update({ state: 'writing', keySentences });

  const deadline = AbortSignal.timeout(MODEL_TIME_MS);
  try {
    const language = languageOf(gist);
    const model = await findModel(language);
    if (!model || (model.languages && !model.languages.includes(language))) return update({ state: 'done' });
    update({ remoteHost: model.remoteHost });
    await writeSummary(
      model,
      { ranked, language },
      {
        signal: AbortSignal.any([signal, deadline]),
        onDraft(draft) {
          checked = draft.checked.trimEnd();
          if (!signal.aborted) update({ text: draft.checked + draft.pending });
        },
      },
    );
    if (!checked) throw new JiyaoError('bad-summary', 'The model wrote nothing that the text supports.');
    return update({ state: 'done', text: checked });
  } catch (error) {
    const problem = deadline.aborted ? 'The model took too long.' : toProblem(error).message;
    return update({ state: 'failed', text: checked, problem });
  }
}
