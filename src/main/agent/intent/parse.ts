import type { Intent } from '../../../shared/ask.ts';
import { classOdds, ranked, SURE, type Guess } from './classifier.ts';
import { featuresOf } from './features.ts';
import { periodBefore } from './periods.ts';
import { slotsOf, type Setting, type Slots } from './slots.ts';
import weights from './weights.json' with { type: 'json' };

export interface Reading {
  /** `unclear` whenever the confidence is too low to act on. */
  intent: Intent;
  confidence: number;
  slots: Slots;
  /** It goes on from the previous question, and takes from it the slots that it does not fill itself. */
  follows: boolean;
  /** The likeliest intents first. */
  guesses: Guess[];
}

export interface ParseContext extends Setting {
  previous?: Pick<Reading, 'intent' | 'slots'> | undefined;
}

const POINTS_BACK = /\b(?:that|those|them|he|she|it)\b|这[话事些]|那[话些]|其中|[他她]/i;
const PERIOD_BEFORE = /\b(?:day|week|month|quarter|year) before\b|再[往上]|再?前一个?(?:周|星期|月|季度)/i;
/** Slots that describe one request, and never the next. */
const ONE_OFF = { rows: undefined, command: undefined, meeting: undefined, wanted: undefined };

/** Reads a question by rules and a small classifier. `chosen` is an intent that the user or the model picked. */
export function parse(text: string, context: ParseContext, chosen?: Guess): Reading {
  const { previous } = context;
  const odds = classOdds(featuresOf(text, previous?.intent ?? null), weights);
  const guesses = ranked(odds, previous?.intent ?? null);
  const { intent: likeliest, confidence } = chosen ?? guesses[0]!;
  const intent = confidence < SURE ? 'unclear' : likeliest;
  const own = slotsOf(text, intent, context);
  const follows =
    intent === previous?.intent &&
    (odds.at(-1)! > confidence / 2 || (!own.topic && POINTS_BACK.test(text)) || (!own.change && !!own.rows));
  if (!follows) return { intent, confidence, slots: own, follows, guesses };

  // What is left over in "make it warmer" is no new subject.
  const { topic, isTopicNamed, ...rest } = own;
  const isNewTopic =
    topic &&
    !PERIOD_BEFORE.test(text) &&
    (isTopicNamed ||
      intent === 'update_item' ||
      /^(?:and|what about|how about|same for|try|now)\b|呢\W*$|^换/i.test(text));
  const timing = (own.period ?? own.due) && { period: undefined, due: undefined };
  // "And next week?" after a question about deadlines is about deadlines too.
  const due = previous.slots.due && own.period && { due: own.period, period: undefined };
  const { period } = previous.slots;
  const before = period &&
    !own.period &&
    PERIOD_BEFORE.test(text) && { period: periodBefore(period), meeting: undefined };
  const slots = {
    ...previous.slots,
    ...ONE_OFF,
    ...(topic && { listing: undefined }),
    ...timing,
    ...rest,
    ...due,
    ...before,
    ...(isNewTopic && { topic, isTopicNamed: true }),
  };
  return { intent, confidence, slots, follows, guesses };
}
