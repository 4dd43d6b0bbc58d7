import type { Intent } from '../../../shared/ask.ts';
import type { GlossaryEntry } from '../../../shared/settings.ts';
import type { Database } from '../../memory/database.ts';
import type { Reading } from './parse.ts';
import { ME } from './people.ts';
import { slotsOf } from './slots.ts';
import { rankMeetings } from '../search/meetings.ts';
import { queryOf } from '../search/query.ts';

interface Evidence {
  db: Database;
  glossary: GlossaryEntry[];
  today: string;
}

const [MANY_WORDS, MOST_WORDS] = [0.45, 0.7];
const SPEAKS = /^what\b.*\b(?:say|talk about)\b|(?<![跟和与].{1,8})[说讲提]了(?:什么|啥|哪些)/i;
const ERRANDS: Intent[] = ['report', 'draft', 'update_item', 'export', 'record'];
/** A question, and not a request in the form of one. */
const ASKS_FOR_A_FACT =
  /^(?:wh(?:o|at|en|ere|y|ich)|is|are|was|were|do|does|did|has|have|will)\b(?! (?:you|about|it possible|there a way)\b)|^(?!.*(?:[你您帮请把给]|能不能|导出|写[一个封份])).*(?:[吗没]|没有)\W*$/i;

/**
 * By its words alone, "does the audio guide need an app?" might be a wish for an audio file, or about nothing.
 * It is a search if a meeting has its words; against a confident reading, only if they were said together.
 */
function isAboutLibrary(
  { intent, guesses }: Reading,
  text: string,
  { db, glossary, today }: Evidence,
): boolean {
  const isLikely = intent === 'unclear' && guesses.slice(0, 2).some((guess) => guess.intent === 'search');
  const isQuestion = (intent === 'unclear' || ERRANDS.includes(intent)) && ASKS_FOR_A_FACT.test(text);
  if (!isLikely && !isQuestion) return false;
  const query = queryOf(slotsOf(text, 'search', { today, people: [] }).topic ?? '', glossary);
  // One word is little to go by, unless the question asks for a fact or a figure anyway.
  if (query.length < (['search', 'stats'].includes(guesses[0]!.intent) ? 1 : 2)) return false;
  const { meetings } = rankMeetings(db, query, {});
  return meetings.some(({ share, closeness }) => (isLikely ? share >= MANY_WORDS : closeness >= MOST_WORDS));
}

/** The classifier knows no names, so it may take "what did Lina talk about?" for a summary. */
const asksAfterSpeaker = ({ intent, slots: { person } }: Reading, text: string): boolean =>
  (intent === 'summarize' || intent === 'unclear') &&
  person !== undefined &&
  person !== ME &&
  SPEAKS.test(text);

/** Whether the library shows a question to be a search, though its words alone were read otherwise. */
export const isSearch = (reading: Reading, text: string, evidence: Evidence): boolean =>
  asksAfterSpeaker(reading, text) || isAboutLibrary(reading, text, evidence);
