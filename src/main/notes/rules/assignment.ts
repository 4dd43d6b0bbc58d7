import { anyHas, type Passage } from '../talk/passages.ts';
import { sameTurn, type Scene } from '../talk/scene.ts';
import { hasHan } from '../text/patterns.ts';
import { phrasesOf } from '../text/phrases.ts';
import { taggedLine, THING, untagged, word, words, written } from '../text/syntax.ts';
import { personIn } from './names.ts';
import { addressesIn } from './owner.ts';

const YOU_WILL = String.raw`(?<!\b(?:if|when|what|that|how) )\byou(?: two| both| guys)?(?:'ll| will|(?:'re| are) going to|(?:'ll| will)? have to|'re| are|(?:'re| are) supposed to) (?:be |just )*`;
const HANDED_OUT = new RegExp(
  String.raw`${YOU_WILL}(?:work(?:ing)? (?:together |more,? )?on|look(?:ing)? into|responsible for)\b|\byou could (?:maybe )?(?:look into|come up with|work on)\b|\blike you(?: \w+)? to do is\b`,
  'i',
);
const MAY_BE_HANDED_OUT = new RegExp(
  String.raw`${YOU_WILL}(?!have|make|get|receiv|be\b|just|all\b|see|need|know|want|going|talk|say|us[ei])\w+ \w`,
  'i',
);
/** Tasks are handed out when the talk turns to the time between meetings. */
const AFTERWARDS =
  /\b(?:next (?:meeting|steps?|time we)|meantime|between now|action (?:items|points)|from here|wrap (?:it |this )?up|(?:close|end of) the meeting|individual (?:work|actions?))\b/i;

/** "The designer will work on…": a participant, named or addressed as the doer of some work. The classifier knows no names. */
function namesDoer({ text, cues }: Passage, people: string[]): boolean {
  const isWork =
    cues.has('work') || (cues.has('assign') && cues.has('task')) || /\b(?:will|going to) do the\b/.test(text);
  if (!isWork || /\b(?:was|were|did|I'm the)\b/.test(text) || cues.has('finished') || cues.has('question'))
    return false;
  const isFuture =
    hasHan(text) || /\b(?:will|going to|(?:has|have|is|needs?|supposed) to|you're)\b|'ll\b/i.test(text);
  return (
    isFuture && (HANDED_OUT.test(text) || addressesIn(text).some((address) => personIn(address, people)))
  );
}

const SHARE = new RegExp(
  `^${word('and|so|then|okay|,')}*${word('for')}?(?<doer>(?:[^ ]+ ){1,4}?)(?:${word(',')}|${words("it 's")}|(?=${word('the')}))(?<work>${THING})`,
  'i',
);

/** "…and Ana, the venue": the work that a round of tasks gives to one more person, with no verb. */
export function shareOfRound({ before, focus }: Scene, people: string[]): string | undefined {
  const isInRound = before
    .slice(-6)
    .some(
      (passage) =>
        sameTurn(passage, focus) && (namesDoer(passage, people) || MAY_BE_HANDED_OUT.test(passage.text)),
    );
  const { doer = '', work = '' } = (isInRound && SHARE.exec(taggedLine(focus.text))?.groups) || {};
  const who = untagged(doer).trim();
  const isPerson = who === 'you' || (!/\/[VX] /.test(doer) && personIn(who, people));
  return isPerson && phrasesOf(written(work)).length > 0 ? written(work) : undefined;
}

/** Tasks are handed out in rounds, in which a bare "and you'll…" is one too. */
export function isAssignment({ before, focus, after }: Scene, people: string[]): boolean {
  if (namesDoer(focus, people) || /\b(?:I'm|you're) supposed to (?!be\b)/.test(focus.text)) return true;
  const mayFollow =
    MAY_BE_HANDED_OUT.test(focus.text) || (focus.cues.has('assign') && focus.cues.has('task'));
  if (/\byou(?:'ll| will|'re going to)(?: all)? (?:be )?(?:get|receiv)/i.test(focus.text)) return false;
  if (!mayFollow || anyHas([focus], 'question', 'condition', 'commit')) return false;
  const isOwn = (passage: Passage): boolean => sameTurn(passage, focus);
  return (
    [...before.slice(-5), ...after.slice(0, 5)].some(
      (passage) => isOwn(passage) && namesDoer(passage, people),
    ) || [...before, focus].some((passage) => isOwn(passage) && AFTERWARDS.test(passage.text))
  );
}
