import { anyOf, wordSet } from '../text/patterns.ts';
import { MODIFIER, tag, taggedLine, untagged, word } from '../text/syntax.ts';
import { isContent, stemOf, termsOf } from '../text/terms.ts';
import { EVERYDAY_WORDS, TASK_VERBS } from '../text/vocabulary.ts';
import { withoutDeadline } from './deadline.ts';

const VAGUE = new Set([...EVERYDAY_WORDS].map(stemOf));

/** Nouns that need an "of what?". */
const INCOMPLETE = new Set(
  [
    ...wordSet(`sample letter note draft list inventory quote price cost estimate summary report plan copy version extra spare backup replacement
      result update figure check test fix call email mail decision ticket link doc document script page count detail
      报告 结果 清单 报价 初稿 备用 名单 材料 文档`),
  ].map(stemOf),
);

/** The terms that tell one subject from another. */
export function substanceOf(text: string): string[] {
  const [first = ''] = text.toLowerCase().split(' ');
  const verb = TASK_VERBS.has(first) ? stemOf(first) : null;
  return [...termsOf(withoutDeadline(text))].filter((term) => !VAGUE.has(term) && term !== verb);
}

/** A day or a figure, and nothing that it is the day or figure of. */
export const isBareValue = (text: string): boolean => substanceOf(text).every((term) => /\d/.test(term));

const AFTER_PRONOUN = anyOf`
  is | was | are | has | have | needs? | wants | will | would | could | should | must | can | really | to | by | for | in | on | out | up | down | over | off | with | done`;

export const PRONOUN = new RegExp(
  String.raw`\b(?:it|they|them|he|she|him|(?:that|this|those|these)(?: ones?)?(?='s|'ll| ${AFTER_PRONOUN}\b|[,.?]|$)|(?<=\b(?:write|get|make|buy|order|build|find|do|book|draw|send) )one(?=[,.?]|$)|(?:new|other|old|another|same|second) ones?(?! of))\b`,
  'i',
);
const PRONOUN_ZH = /[它他她]|[这那](?:个|事|块|篇|条|俩|些|份|活)儿?(?=[得要我你就也都是，。]|$)/;

/** "Do it", "take that": even the verb is in another sentence. */
export const isStandIn = (action: string): boolean =>
  /^(?:do|take|handle|take care of|pick up|have|send) (?:it|that|this)(?: one| over)?\.?$/i.test(action);

/** A pronoun with nothing before it that it could stand for. */
export function pointsBack(text: string): boolean {
  const at = [text.search(PRONOUN), text.search(PRONOUN_ZH)].find((index) => index >= 0);
  if (at === undefined) return false;
  const head = text.slice(0, at);
  // Within one instruction, "it" is never the instruction's own object.
  const isOneInstruction =
    TASK_VERBS.has(head.toLowerCase().split(' ')[0]!) &&
    !/,| (?:and|then|if|so|when|whether|before|after|that|why|i) /.test(`${head} `);
  return (
    isOneInstruction ||
    /^\w+ $/.test(head) ||
    substanceOf(head).length < (/^\w+ ones?\b/i.test(text.slice(at)) ? 2 : 1)
  );
}

/** Whether a reader who was not there would ask "what?". */
export function leansOnContext(text: string): boolean {
  const things = substanceOf(text).filter((term) => !INCOMPLETE.has(term));
  return (things.length === 0 && substanceOf(text).length < 2) || (pointsBack(text) && things.length < 6);
}

const SUBJECT = new RegExp(
  `^${word('the|our|their|your')}${MODIFIER}{0,3}${tag('N')}(?=${word("is|are|was|has|have|'s|still|needs?|also|all|,")}|$)`,
  'i',
);

/** The thing that a sentence opens with, as in "The old form is still online". Null unless it is plain where that ends. */
export function subjectOf(sentence: string): string | null {
  const [subject = ''] = SUBJECT.exec(taggedLine(sentence)) ?? [];
  const text = untagged(subject).replaceAll(' - ', '-').trim();
  return substanceOf(text).length > 0
    ? text.replace(/^(?:the|your)/i, 'the').replace(/^[OT]/, (first) => first.toLowerCase())
    : null;
}

/** The thing in a sentence that names just one, with its article. */
export function onlyThingIn(sentence: string): string | null {
  const [only, ...others] = [...sentence.matchAll(/\b(?:the|an?) (?:[\p{Ll}-]+ ?){1,3}/giu)].map(([words]) =>
    words.trim().split(' '),
  );
  if (!only || others.length > 0) return null;
  const end = only.findIndex((token, at) => at > 0 && (!isContent(token) || token.includes("'")));
  const words = only.slice(0, end < 0 ? undefined : end);
  return words.length > 1 && (words.length === 2 || sentence.endsWith(words.join(' ')))
    ? words.join(' ').replace(/^\w/, (first) => first.toLowerCase())
    : null;
}
