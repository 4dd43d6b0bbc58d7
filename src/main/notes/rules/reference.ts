import { withoutDeadline } from './deadline.ts';
import { stemOf, termsOf } from '../text/terms.ts';
import { EVERYDAY_WORDS, TASK_VERBS } from '../text/vocabulary.ts';

const VAGUE = new Set([...EVERYDAY_WORDS].map(stemOf));

/** The terms that tell one subject from another. */
export function substanceOf(text: string): string[] {
  const [first = ''] = text.toLowerCase().split(' ');
  const verb = TASK_VERBS.has(first) ? stemOf(first) : null;
  return [...termsOf(withoutDeadline(text))].filter((term) => !VAGUE.has(term) && term !== verb);
}

/** A pronoun with at most a word or two before it, which is too few to hold what it refers to. */
const POINTS_BACK =
  /^(?:[\w']+,? ){0,3}?(?:it|they|them|he|she|him|her|its|their|(?:that|this|those|these)(?='s|'ll| (?:is|was|are|has|have|needs?|will|would|could|should|must|can|to|by|for|in|on|out|up|over|off|with|one|done)\b|[,.?]|$))\b|\b(?:new|other|old|that|this|another|same) ones?\b|^[^，]{0,5}(?:[它他她]|[这那](?:个|事|块|篇|条|俩|些|份|活))/i;

/** Whether a reader who was not there would ask "what?". */
export const leansOnContext = (text: string): boolean =>
  substanceOf(text).length < 2 || POINTS_BACK.test(text);

export const hasDanglingPronoun = (text: string): boolean =>
  POINTS_BACK.test(text) && substanceOf(text).length < 4;
