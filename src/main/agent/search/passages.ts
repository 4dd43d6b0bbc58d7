import type { Source } from '../../../shared/ask.ts';
import type { Database } from '../../memory/database.ts';
import { linesOf, REPLY_LINES, typedNotesOf, type Order } from '../../memory/moments.ts';
import type { Scope } from '../../memory/scope.ts';
import { answerAfter, changeAfter, exchangeAt, withoutMurmurs, type Wanted } from './exchange.ts';
import { rankMeetings, type WeighedWord } from './meetings.ts';
import { SYNONYM, type Word } from './query.ts';

export const MAX_PASSAGES = 12;
/** Meetings are read until there are this many lines: about three hours of talk. */
const READ_LINES = 2500;
/** The least part of a question, by weight, that a passage must hold. */
const MIN_MATCH = 0.33;
/** What a word is worth, by how many lines away it was said. */
const NEARBY = [1, 0.8, 0.65, 0.55, 0.45];
/** What it is worth anywhere in a meeting that is about it. */
const SUBJECT = 0.65;
const SHORT_MEETING = 60;

export interface Found {
  passages: Source[][];
  /** Where the best passage's meeting went back on it. */
  later: Source[];
  /** The words in the passages that matched. */
  marks: string[];
  /** How much of the question the best passage holds, from 0 to 1. */
  match: number;
  /** The words that occur nowhere. */
  unheard: string[];
}

interface Wish {
  scope: Scope;
  wanted?: Wanted | undefined;
  /** By date, and not the best first. */
  order?: Order | undefined;
}

interface Hit {
  lines: Source[];
  at: number;
  match: number;
  rank: number;
}

/** For each line, how well it holds the word. A name is held by the lines that its bearer said. */
function worthByLine({ forms }: WeighedWord, texts: string[]): number[] {
  const whole = texts.join('\n');
  const present = forms.filter(({ findIn }) => findIn(whole));
  return texts.map((text) => present.find(({ findIn }) => findIn(text))?.worth ?? 0);
}

function hitsIn(lines: Source[], title: string, words: WeighedWord[], wish: Wish): Hit[] {
  const texts = lines.map(({ speaker, text }) => `${speaker ?? ''} ${text}`.toLowerCase());
  const found = words.map((word) => {
    const worths = worthByLine(word, texts);
    const said = worths.reduce((sum, worth) => sum + (worth >= SYNONYM ? worth : 0), 0);
    const density = said / Math.max(SHORT_MEETING, lines.length);
    const [inTitle = 0] = worthByLine(word, [title.toLowerCase()]);
    const anywhere = Math.min(SUBJECT, inTitle >= SYNONYM ? 1 : said && 0.2 + 6 * density);
    return { weight: word.weight, worths, anywhere };
  });
  const aboutness = found.reduce((sum, { weight, anywhere }) => sum + weight * anywhere, 0);
  const isAsked = ({ speaker }: Source): boolean => wish.scope.names?.includes(speaker ?? '') ?? true;
  return lines.flatMap((line, at) => {
    if (!found.some(({ worths }) => worths[at]! >= SYNONYM)) return [];
    if (!lines.slice(at, at + REPLY_LINES + 1).some(isAsked)) return [];
    const near = (worths: number[]): number[] =>
      NEARBY.map((share, by) => share * Math.max(worths[at - by] ?? 0, worths[at + by] ?? 0));
    const match = found.reduce(
      (sum, { weight, worths, anywhere }) => sum + weight * Math.max(anywhere, ...near(worths)),
      0,
    );
    const answer = answerAfter(lines, at, wish.wanted);
    const bonus = (answer === undefined ? 0 : 0.2 * NEARBY[answer]!) + 0.15 * aboutness;
    return [{ lines, at, match, rank: match * (isAsked(line) ? 1 : 0.75) * (1 + bonus) }];
  });
}

/** The exchanges that best answer a question. The index picks a few meetings, and those are read line by line. */
export function findPassages(db: Database, query: Word[], wish: Wish): Found {
  const { meetings, words } = rankMeetings(db, query, wish.scope, wish.order);
  const hits: Hit[] = [];
  let read = 0;
  for (const meeting of meetings.slice(0, MAX_PASSAGES)) {
    if (read >= READ_LINES) break;
    const lines = withoutMurmurs(linesOf(db, meeting.id));
    hits.push(
      ...[lines, typedNotesOf(db, meeting.id)].flatMap((some) => hitsIn(some, meeting.title, words, wish)),
    );
    read += lines.length;
  }
  const best = hits.reduce((most, { rank }) => Math.max(most, rank), 0);
  const byDate = ({ lines: [first], rank }: Hit): number =>
    wish.order && rank >= best * 0.9
      ? Date.parse(first!.date) * (wish.order === 'oldest' ? 1 : -1)
      : Infinity;
  const ranked = hits
    .filter(({ match, rank }) => match >= MIN_MATCH && rank >= best * 0.72)
    .sort((a, b) => byDate(a) - byDate(b) || b.rank - a.rank);

  const forms = words.flatMap((word) => word.forms.filter(({ worth }) => worth >= SYNONYM));
  const marksIn = (text: string): string[] => forms.flatMap(({ findIn }) => findIn(text.toLowerCase()) ?? []);
  const passages: Source[][] = [];
  let later: Source[] = [];
  for (const { lines, at } of ranked) {
    const shown = new Set([...passages.flat(), ...later]);
    if (passages.length === MAX_PASSAGES) break;
    if (shown.has(lines[at]!)) continue;
    const isAsked = wish.scope.names?.includes(lines[at]!.speaker ?? '') ?? true;
    const exchange = exchangeAt(lines, at, isAsked ? wish.wanted : undefined);
    if (passages.length === 0 && wish.wanted !== 'mention') {
      const change = changeAfter(lines, at, wish.wanted, (text) => marksIn(text).length);
      later = change.filter((line) => !exchange.includes(line));
    }
    passages.push(exchange.filter((line) => !shown.has(line)));
  }
  return {
    passages,
    later,
    marks: [...new Set([...passages.flat(), ...later].flatMap(({ text }) => marksIn(text)))],
    match: Math.min(1, ranked[0]?.match ?? 0),
    unheard: words.filter(({ isHeard }) => !isHeard).map(({ typed }) => typed),
  };
}
