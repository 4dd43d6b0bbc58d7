import type { Question } from '../../shared/ask.ts';
import { allPeople } from '../memory/figures.ts';
import { profileOf } from '../memory/profile.ts';
import { hasHan } from '../notes/text/patterns.ts';
import { wordsFor } from './compose/words.ts';
import { SURE, type Guess } from './intent/classifier.ts';
import { isSearch } from './intent/is-search.ts';
import { parse, type Reading } from './intent/parse.ts';
import { ME, namesFor, OWN_LABELS } from './intent/people.ts';
import { remarkIn, type Remark } from './intent/remarks.ts';
import { standingSlots } from './intent/standing.ts';
import { TurnContext, type Request } from './plans/request.ts';
import type { ToolContext } from './tools/tool.ts';

const EARLIER_TURNS = 4;
const PRONOUN = /\b(?:he|she|his|her|him)\b|(?<!其)[他她](?!们)/i;

export interface Understanding {
  reading: Reading;
  remark: Remark | undefined;
  request: Request;
  /** The standing instructions that limit this answer. */
  limits: string[];
}

/** A Chinese name, or a Chinese word after an English opening, does not make a question Chinese. */
function languageOf(question: string, people: string[]): 'en' | 'zh' {
  const nameless = people.reduce(
    (rest, name) => (name.length > 1 ? rest.replaceAll(name, '') : rest),
    question,
  );
  return hasHan(nameless) && !/^(?:[a-z']+ ){3}/i.test(nameless) ? 'zh' : 'en';
}

/** Reads a question in its context: the open meeting, the turns before, who "I" am and what was asked to hold. */
export function understand(
  { text, meetingId }: Question,
  { library, conversation, settings, today, myName, recording }: ToolContext,
  chosen: Guess | undefined,
): Understanding {
  const people = allPeople(library.db);
  const turns = conversation
    .latest(EARLIER_TURNS)
    .reverse()
    .map((stored) => ({ ...stored, ...TurnContext.parse(stored.context) }));
  // A question that was asked back, or a remark, is not what the next one follows.
  const earlier = turns.filter(({ turn }) => turn.intent !== 'unclear');
  const previous = earlier[0] && { intent: earlier[0].turn.intent, slots: earlier[0].slots };
  const read = (guess: Guess | undefined): Reading => parse(text, { today, people, previous }, guess);

  const remark = remarkIn(text, people, turns[0]?.focus.pending !== undefined);
  let reading = read(chosen);
  if (remark) {
    const isAboutUser = remark.type === 'name' || remark.type === 'standing';
    reading = { ...reading, intent: isAboutUser ? 'unclear' : 'update_item', confidence: 1 };
  } else if (!chosen && isSearch(reading, text, { db: library.db, glossary: settings.glossary, today })) {
    reading = read({ intent: 'search', confidence: SURE });
  }

  const instructions = conversation.standing().map(({ turn }) => turn.question);
  const standing = standingSlots(instructions, reading, { today, people });
  const person = PRONOUN.test(text) && reading.intent !== 'update_item' && previous?.slots.person;
  const slots = { ...standing.slots, ...(person && person !== ME && { person }), ...reading.slots };
  // "#2" has no language of its own.
  const worded = /\p{L}/u.test(text) ? text : (turns[0]?.turn.question ?? text);
  const request: Request = {
    today,
    people,
    question: text,
    slots,
    confidence: reading.confidence,
    follows: reading.follows,
    words: wordsFor(slots.language ?? languageOf(worded, people)),
    isDetailed: (slots.detail ?? profileOf(library.db).detail) === 'detailed',
    myName,
    knowsMe: myName !== '' || OWN_LABELS.some((label) => namesFor(label, people).length > 0),
    meetingId,
    recordingId: recording.meetingId,
    earlier,
  };
  return { reading, remark, request, limits: standing.limits };
}
