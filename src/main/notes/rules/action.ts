import { TASK_VERB_ZH } from '../text/cues-zh.ts';
import { hasCue } from '../text/cues.ts';
import { anyOf, clausesOf, hasHan, joinText } from '../text/patterns.ts';
import { stemOf, termsOf } from '../text/terms.ts';
import { TASK_VERBS } from '../text/vocabulary.ts';
import { withoutDeadline } from './deadline.ts';
import { trimmed } from './trim.ts';

const VERB = `(?:${[...TASK_VERBS].join('|')})\\b`;

/** Words after which an English sentence goes on with the task itself. */
const LEAD_IN = new RegExp(
  `\\b${anyOf`
    (?:i|we|you)(?:'ll| will| can| shall| could| should|(?:'m|'re| am| are) (?:going|happy|planning) to|(?:'ll| will)?(?: still| also| really)? (?:need|have|want) to|'ve got to) | let me | let's | please
    (?:can|could|would|will) (?:you|someone|somebody)(?: mind)? | do you (?:mind|want to) | any chance you (?:can|could) | (?:need|want|like|ask|get) (?:you|\w+) to(?= ${VERB}) | you (?:be )?(?:able|okay|ok|happy|free) to
    (?:someone|somebody)(?: really| still| also)?(?:'s got to| needs to| has to| should| must| ought to|'s going to have to) | why don't you | when can you | who (?:can|wants to|will)
    \w+(?:,? will|'ll| is going to|'s going to|,? going to| is to| has to| needs to)(?= (?:also |then |just )?(?:${VERB}|be \w+ing)) | (?<=^|: |, )\w+ to(?= ${VERB}) | you're(?= \w+ing)
  `} (?:(?:also|just|then|probably|definitely|maybe|please|quickly|now|still|go (?:ahead |away |through )?and|try (?:to|and)|make sure (?:to|i|we)|be (?=\\w+ing)),? ?)*`,
  'gi',
);

const BASE_FORMS = new Map(
  [...TASK_VERBS].flatMap(
    (verb) =>
      [
        [stemOf(verb), verb],
        [`${verb}ing`, verb],
      ] as const,
  ),
);

function englishAction(text: string): string | null {
  const tails = [...text.matchAll(LEAD_IN)]
    .map((match) => text.slice(match.index + match[0].length))
    .filter((tail) => !/^(?:not|never|be|say|know|see)\b/i.test(tail));
  const tail = tails.find((words) => termsOf(clausesOf(words)[0] ?? '').size > 0) ?? tails[0];
  if (tail === undefined)
    return new RegExp(`^${VERB} (?:the|a|an|it|that|them|me|us|up|out)\\b`, 'i').test(text) ? text : null;
  return tail
    .replace(/^\w+ing\b/, (word) => BASE_FORMS.get(word) ?? BASE_FORMS.get(stemOf(word)) ?? word)
    .replace(/,? (?:and |so )?(?:you'll have|i'll have|i'll get) (?:it|them|that|those)\b.*$/i, '')
    .replace(/, \p{Lu}\p{Ll}+\??$/u, '')
    .replaceAll(/\b(and|then),? (?:i'll|i will|you'll) /gi, '$1 ');
}

const DOER_ZH =
  /^(?:[^，我你]{0,3}?)(?:麻烦|请|辛苦)?[我你](?:们|这边|那边|自己)?(?:能不能|可不可以|什么时候能|还是|回头|回去|会后|抽空|尽快|马上|负责|帮我|帮忙|来|去|先|再|就|也|会|能|可以|得|争取)*/;

function chineseAction(text: string): string | null {
  const clauses = clausesOf(text).filter(
    (clause) => termsOf(clause).size > 0 || new RegExp(TASK_VERB_ZH).test(clause),
  );
  const isAct = (clause: string): boolean =>
    hasCue(clause, 'commit', 'request', 'assign', 'unowned', 'imperative');
  if (!clauses.some(isAct) && !hasCue(text, 'commit', 'request', 'assign', 'unowned')) return null;
  const kept = clauses
    .filter(
      (clause, index) =>
        !(
          index === 0 &&
          clauses.length > 1 &&
          /^(?:[小老阿].|.[总工姐哥]|.{2,3}(?=，$))，$/.test(clause) &&
          clauses[1]!.includes('你')
        ),
    )
    .map((clause) =>
      /[我你]/.test(clause)
        ? clause.replace(DOER_ZH, (doer) => (/[给跟和找帮]/.test(doer.split(/[我你]/)[0]!) ? doer : ''))
        : clause,
    )
    .map((clause) => clause.replace(/(?<=[^给跟和找发])[我你](?:来|去)(?=.)/, '').replace(/[不吗]？$/, ''))
    .filter((clause) => clause.replaceAll(/[，。？]/g, '').length > 2 && !/^(?:给我|来得及)/.test(clause));
  return joinText(kept);
}

/** The task that a sentence gives or takes on, worded as an instruction, without its doer and its day. */
export function actionOf(sentence: string): string | null {
  const text = trimmed(sentence);
  const action = hasHan(text) ? chineseAction(withoutDeadline(text)) : englishAction(text);
  return action === null ? null : trimmed(withoutDeadline(action).replace(/[?？]$/, ''));
}
