import type { Intent } from '../../../shared/ask.ts';
import { classOdds, ranked, SURE, type Guess } from './classifier.ts';
import { featuresOf } from './features.ts';
import { aboutLastAnswer, inheritedSlots, POINTS_BACK, type Meaning } from './follow-ups.ts';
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
  previous?: Meaning | undefined;
}

/** Reads a question by rules and a small classifier. `chosen` is an intent that the user or the model picked. */
export function parse(text: string, context: ParseContext, chosen?: Guess): Reading {
  const { previous } = context;
  const odds = classOdds(featuresOf(text, previous?.intent ?? null), weights);
  const guesses = ranked(odds, previous?.intent ?? null);
  const more = !chosen && previous && aboutLastAnswer(text, previous);
  if (more) return { ...more, confidence: 1, follows: false, guesses };
  const { intent: likeliest, confidence } = chosen ?? guesses[0]!;
  const intent = confidence < SURE ? 'unclear' : likeliest;
  const own = slotsOf(text, intent, context);
  const follows =
    intent === previous?.intent &&
    (odds.at(-1)! > confidence / 2 || (!own.topic && POINTS_BACK.test(text)) || (!own.change && !!own.rows));
  const slots = follows ? inheritedSlots(text, own, previous.slots) : own;
  return { intent, confidence, slots, follows, guesses };
}
