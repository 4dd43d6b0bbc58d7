import type { Intent } from '../../../shared/ask.ts';
import { periodBefore } from './periods.ts';
import type { Slots } from './slots.ts';

export interface Meaning {
  intent: Intent;
  slots: Slots;
}

export const POINTS_BACK = /\b(?:that|those|them|he|she|it)\b|这[话事些]|那[话些]|其中|[他她]/i;
const WHICH_ONES =
  /^(?:and )?(?:which (?:ones|[aw]e?re they)|what [aw]e?re they|(?:list|show)(?: me)? (?:them|those)|(?:都|分别)?[是有]?哪[些几][个场条]?|列出来(?:看看)?)\P{L}*$/iu;
const IS_IT_DONE =
  /^(?:(?:is|are) (?:it|that|they|those) (?:done|finished)(?: yet)?|.?(?:完成?|搞定|好)了[吗没]有?)\P{L}*$/iu;
const PERIOD_BEFORE = /\b(?:day|week|month|quarter|year) before\b|再[往上]|再?前一个?(?:周|星期|月|季度)/i;
const TURNS_TO = /^(?:and|what about|how about|same for|try|now|(?:only|just) the)\b|呢\W*$|^(?:换|只看)/i;
/** Slots that describe one request, and never the next. */
const ONE_OFF = { rows: undefined, command: undefined, meeting: undefined, wanted: undefined };

function timingOf(text: string, own: Slots, previous: Slots): Slots {
  // "And next week?" after a question about deadlines is about deadlines too.
  if (own.period && previous.due) return { period: undefined, due: own.period };
  if (own.period ?? own.due) return { period: own.period, due: own.due };
  const isBefore = previous.period && PERIOD_BEFORE.test(text);
  return isBefore ? { period: periodBefore(previous.period!), meeting: undefined } : {};
}

/** A follow-up keeps the slots that it does not fill itself. */
export function inheritedSlots(text: string, own: Slots, previous: Slots): Slots {
  const { topic, isTopicNamed, ...rest } = own;
  // What is left over in "make it warmer" is no new subject.
  const isNewTopic =
    topic && !PERIOD_BEFORE.test(text) && (isTopicNamed || previous.change || TURNS_TO.test(text));
  return {
    ...previous,
    ...ONE_OFF,
    ...(topic && { listing: undefined }),
    ...rest,
    ...timingOf(text, own, previous),
    ...(isNewTopic && { topic, isTopicNamed: true }),
  };
}

/** Questions that only ask for more of the last answer: what was counted, or how its items stand. */
export function aboutLastAnswer(text: string, { intent, slots }: Meaning): Meaning | undefined {
  if (intent === 'list_items' && IS_IT_DONE.test(text)) return { intent: 'search', slots: {} };
  if (intent !== 'stats' || !WHICH_ONES.test(text)) return undefined;
  const counted: Slots =
    slots.measure === 'items'
      ? { kind: ['todo'], status: 'any' }
      : { listing: 'meetings', isTopicNamed: true };
  return { intent: 'list_items', slots: { ...counted, ...slots } };
}
