import type { Intent, Question } from '../../shared/ask.ts';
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
import { namesFor } from './intent/people.ts';
import { slotsOf, type Slots } from './intent/slots.ts';
import { rankMeetings } from './search/meetings.ts';
import { queryOf } from './search/query.ts';
import { OWN_LABELS, type ToolContext } from './tools/tool.ts';

const EARLIER_TURNS = 4;
const [MANY_WORDS, MOST_WORDS] = [0.45, 0.7];
const ERRANDS: Intent[] = ['report', 'draft', 'update_item', 'export', 'record'];
/** A question, and not a request in the form of one. */
const ASKS_FOR_A_FACT =
  /^(?:wh(?:o|at|en|ere|y|ich)|is|are|was|were|do|does|did|has|have|will)\b(?! (?:you|about|it possible|there a way)\b)|^(?!.*(?:[你您帮请把给]|能不能|导出|写[一个封份])).*(?:[吗没]|没有)\W*$/i;
/** Only an instruction with one of these limits what later answers are about. */
const LIMITS = /\b(?:only|just|focus|stick to)\b|只|仅/i;
const LIMITED: Intent[] = ['search', 'list_items', 'stats', 'report'];

export interface Understanding {
  reading: Reading;
  aside: Aside | undefined;
  request: Request;
  /** The standing instructions that limit this answer. */
  limits: string[];
}

/** What a standing instruction fixes. */
function standingSlots(instruction: string, request: Pick<Request, 'today' | 'people'>): Slots {
  const { person, period, topic, isTopicNamed, detail, language } = slotsOf(
    instruction.replace(/^.*?(?=only|just|focus|stick|只|仅)/i, ''),
    'list_items',
    request,
  );
  const style = slotsOf(instruction, 'summarize', request);
  const limits = LIMITS.test(instruction) && { person, period, ...(isTopicNamed && { topic, isTopicNamed }) };
  const slots = { ...limits, detail: detail ?? style.detail, language: language ?? style.language };
  return Object.fromEntries(Object.entries(slots).filter(([, value]) => value !== undefined));
}

/**
 * By its words alone, "does the audio guide need an app?" might be a wish for an audio file, or about nothing.
 * It is a search if a meeting has its words; against a confident reading, only if they were said together.
 */
function isAboutLibrary(
  { intent, guesses }: Reading,
  text: string,
  { library, settings, today }: ToolContext,
): boolean {
  const isLikely = intent === 'unclear' && guesses.slice(0, 2).some((guess) => guess.intent === 'search');
  const isQuestion = (intent === 'unclear' || ERRANDS.includes(intent)) && ASKS_FOR_A_FACT.test(text);
  if (!isLikely && !isQuestion) return false;
  const query = queryOf(slotsOf(text, 'search', { today, people: [] }).topic ?? '', settings.glossary);
  if (query.length < (guesses[0]!.intent === 'search' ? 1 : 2)) return false;
  const { meetings } = rankMeetings(library.db, query, {});
  return meetings.some(({ share, closeness }) => (isLikely ? share >= MANY_WORDS : closeness >= MOST_WORDS));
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
    !aside && isAboutLibrary(first, text, context)
      ? parse(text, { ...setting, previous }, { intent: 'search', confidence: SURE })
      : first;

  const instructions = conversation
    .standing()
    .map(({ turn }) => ({ text: turn.question, ...standingSlots(turn.question, setting) }));
  const slots: Slots = {};
  const limits: string[] = [];
  for (const { text: instruction, detail, language, ...limit } of instructions) {
    const applies =
      LIMITED.includes(reading.intent) && Object.keys(limit).some((slot) => !(slot in reading.slots));
    if (applies) limits.push(instruction);
    Object.assign(slots, applies && limit, detail && { detail }, language && { language });
  }
  Object.assign(slots, reading.slots);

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
