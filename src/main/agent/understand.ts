import type { Question } from '../../shared/ask.ts';
import { allPeople } from '../memory/figures.ts';
import { profileOf } from '../memory/profile.ts';
import { hasHan } from '../notes/text/patterns.ts';
import type { Request } from './agents/job.ts';
import { en } from './compose/words-en.ts';
import { zh } from './compose/words-zh.ts';
import { TurnContext } from './history.ts';
import { asideIn, type Aside } from './intent/asides.ts';
import { SURE, type Guess } from './intent/classifier.ts';
import { parse, type Reading } from './intent/parse.ts';
import { ME, namesFor } from './intent/people.ts';
import { standingSlots } from './intent/standing.ts';
import { isSearch } from './search/is-search.ts';
import { OWN_LABELS, type ToolContext } from './tools/tool.ts';

const EARLIER_TURNS = 4;
const PRONOUN = /\b(?:he|she|his|her|him)\b|(?<!其)[他她](?!们)/i;

export interface Understanding {
  reading: Reading;
  aside: Aside | undefined;
  request: Request;
  /** The standing instructions that limit this answer. */
  limits: string[];
}

/** Reads a question in its context: the open meeting, the turns before, who "I" am and what was asked to hold. */
export function understand(
  { text, meetingId }: Question,
  context: ToolContext,
  chosen: Guess | undefined,
): Understanding {
  const { library, conversation, today, myName } = context;
  const setting = { today, people: allPeople(library.db) };
  // A question that was asked back, or a remark, is not what the next one follows.
  const turns = conversation
    .latest(EARLIER_TURNS)
    .reverse()
    .map((stored) => ({ ...stored, ...TurnContext.parse(stored.context) }));
  const earlier = turns.filter(({ turn }) => turn.intent !== 'unclear');
  const aside = asideIn(text, setting.people, turns[0]?.focus.pending !== undefined);
  const previous = earlier[0] && { intent: earlier[0].turn.intent, slots: earlier[0].slots };
  const first = parse(text, { ...setting, previous }, chosen);
  const reading =
    !aside && !chosen && isSearch(first, text, context)
      ? parse(text, { ...setting, previous }, { intent: 'search', confidence: SURE })
      : first;

  const instructions = conversation.standing().map(({ turn }) => turn.question);
  const { slots, limits } = standingSlots(instructions, reading, setting);
  const person = PRONOUN.test(text) && reading.intent !== 'update_item' && previous?.slots.person;
  Object.assign(slots, person && person !== ME && { person }, reading.slots);

  // "#2" has no language of its own.
  const spoken = /\p{L}/u.test(text) ? text : (turns[0]?.turn.question ?? text);
  const isChinese = hasHan(
    setting.people
      .reduce((rest, name) => (name.length > 1 ? rest.replaceAll(name, '') : rest), spoken)
      .replace(/^(?:[a-z']+ ){3}.*/i, ''),
  );
  const request: Request = {
    ...setting,
    question: text,
    slots,
    confidence: reading.confidence,
    follows: reading.follows,
    words: (slots.language ?? (isChinese ? 'zh' : 'en')) === 'zh' ? zh : en,
    isDetailed: (slots.detail ?? profileOf(library.db).detail) === 'detailed',
    myName,
    knowsMe: myName !== '' || OWN_LABELS.some((label) => namesFor(label, setting.people).length > 0),
    meetingId,
    recordingId: context.recording.meetingId,
    earlier,
  };
  return { reading, aside, request, limits };
}
