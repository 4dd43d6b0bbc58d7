import { hasCue } from '../../notes/text/cues.ts';
import { namesDay } from '../../notes/text/dates.ts';
import { sizeOf } from '../../notes/text/patterns.ts';
import { termsOf } from '../../notes/text/terms.ts';
import { eachInTurn } from './sentences.ts';

/** More than the largest prompt holds. */
const MAX_RANKED = 200;
const MAX_CANDIDATES = 1000;
/** What a term is still worth once a chosen sentence has it. */
const REPEAT_VALUE = 0.35;

const CALLS_FOR_ACTION =
  /\b(?:the plan is|we (?:will|are going to)|please(?! let me know)|(?:could|can) you|effective|deadline)\b|一律|务必|不再|[调提降][整高低][到为至]/i;
const COURTESY =
  /^(?:hope|i hope|thanks|thank you|sorry|subject:)|\bhesitate\b|感谢|如下[。：]$|高度重视|如有疑问/i;

export interface Sentence {
  text: string;
  position: number;
}

interface Candidate extends Sentence {
  terms: string[];
  /** What its terms' worth is multiplied by. */
  factor: number;
}

/** A term matters when it recurs, but not when it is in every sentence. */
function termWeights(candidates: Candidate[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const term of candidates.flatMap(({ terms }) => terms)) counts.set(term, (counts.get(term) ?? 0) + 1);
  return new Map(
    [...counts].map(([term, count]) => [
      term,
      Math.log(0.5 + count) * Math.log(1 + candidates.length / count),
    ]),
  );
}

function prominence({ text, position }: Sentence): number {
  const opening = 1 + 0.6 / (1 + position / 2);
  const isOutcome = CALLS_FOR_ACTION.test(text) || hasCue(text, 'decide', 'commit', 'must', 'harm');
  const tone = COURTESY.test(text) ? 0.4 : isOutcome ? 1.5 : /[?？]$/.test(text) ? 0.7 : 1;
  return opening * tone * (/\d/.test(text) ? 1.2 : 1) * (namesDay(text) ? 1.2 : 1);
}

/** The sentences that say most about the text, best first. Each adds something to those before it. */
export async function rankSentences(sentences: string[], signal: AbortSignal): Promise<Sentence[]> {
  const all: Candidate[] = [];
  await eachInTurn([...new Set(sentences)], signal, (text) => {
    const factor = 1 / Math.max(sizeOf(text), 12) ** 0.7;
    all.push({ text, position: all.length, terms: [...termsOf(text)], factor });
  });
  const weights = termWeights(all);
  const score = ({ terms, factor }: Candidate): number =>
    factor * terms.reduce((sum, term) => sum + weights.get(term)!, 0);

  const left = all
    .map((candidate) => ({ candidate, worth: score(candidate) }))
    .sort((a, b) => b.worth - a.worth)
    .slice(0, MAX_CANDIDATES)
    .map(({ candidate }) => candidate);
  await eachInTurn(left, signal, (candidate) => (candidate.factor *= prominence(candidate)));

  const ranked: Sentence[] = [];
  await eachInTurn(left.slice(0, MAX_RANKED), signal, () => {
    const scores = left.map(score);
    const [best] = left.splice(scores.indexOf(Math.max(...scores)), 1) as [Candidate];
    for (const term of best.terms) weights.set(term, weights.get(term)! * REPEAT_VALUE);
    ranked.push(best);
  });
  return ranked;
}

export const inTextOrder = (sentences: Sentence[]): string[] =>
  sentences.toSorted((a, b) => a.position - b.position).map(({ text }) => text);
