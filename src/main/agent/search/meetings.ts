import type { Database } from '../../memory/database.ts';
import {
  COMMON,
  indexedMeetings,
  meetingsSaying,
  placesOf,
  type IndexedMeeting,
  type Order,
  type Place,
} from '../../memory/moments.ts';
import type { Scope } from '../../memory/scope.ts';
import { EVERYDAY_WORDS, TASK_VERBS } from '../../notes/text/vocabulary.ts';
import { formsOf, SYNONYM, type Form, type Word } from './query.ts';

/** Synonyms multiply the index's work, so they help to pick among this many meetings only. */
const SYNONYM_MEETINGS = 100;
/** Words this many lines apart were said together. */
const TOGETHER = [-2, -1, 0, 1, 2];

export interface WeighedWord {
  typed: string;
  forms: Form[];
  /** Its share of the question. A rare word has more. */
  weight: number;
  isHeard: boolean;
}

export interface Candidate extends IndexedMeeting {
  /** How much of the question the meeting holds, from 0 to 1. */
  share: number;
  /** The most of it that was said within a few lines. */
  closeness: number;
  /** How often its words come up. */
  mentions: number;
}

function rarityOf([word = '']: Word['term'], frequency: number): number {
  const isVague = word.length === 1 || EVERYDAY_WORDS.has(word) || TASK_VERBS.has(word);
  return Math.log(2 + COMMON / Math.max(4, frequency)) * (isVague ? 0.55 : 1);
}

/** The meetings in which a question's words come up, the likeliest first. It reads the index, and no transcript. */
export function rankMeetings(
  db: Database,
  query: Word[],
  scope: Scope,
  order: Order = 'newest',
): { meetings: Candidate[]; words: WeighedWord[] } {
  const all = indexedMeetings(db, scope, order);
  const found = query.map((word) => {
    const own = placesOf(db, word.term, all, order);
    const near = all.slice(0, SYNONYM_MEETINGS);
    const synonyms = own.length < COMMON ? placesOf(db, word.synonyms, near, order) : [];
    const isForeign = own.length + synonyms.length === 0;
    const others = isForeign ? placesOf(db, word.translations, near, order) : synonyms;
    const byMeeting = (places: Place[]): Map<number, Place[]> => Map.groupBy(places, ([key]) => key);
    return {
      word,
      forms: formsOf(word.term, isForeign ? word.translations : word.synonyms),
      rarity: rarityOf(word.term, own.length || others.length),
      isHeard: own.length + others.length > 0,
      isCommon: own.length === COMMON,
      own: byMeeting(own),
      others: byMeeting(others),
      rows: new Set([...own, ...others].map(([, row]) => row)),
    };
  });
  const total = found.reduce((sum, { rarity }) => sum + rarity, 0);
  const shareOf = (worthOf: (entry: (typeof found)[0]) => number): number =>
    found.reduce((sum, entry) => sum + entry.rarity * worthOf(entry), 0) / total;
  const rarestFirst = found.filter(({ own }) => own.size > 0).sort((a, b) => b.rarity - a.rarity);
  // The lists of places tell neither who spoke nor where a common word was said long ago.
  const needsLines = scope.names !== undefined || found.some(({ isCommon }) => isCommon);
  const terms = needsLines ? rarestFirst.map(({ word }) => word.term) : [];
  const inOneLine = meetingsSaying(db, terms, all, scope, order);

  const scored = all.flatMap((meeting) => {
    const { key } = meeting;
    const places = found.flatMap(({ own, others, isCommon }) =>
      isCommon && found.length > 1 ? [] : (own.get(key) ?? others.get(key) ?? []),
    );
    if (places.length === 0 && !inOneLine.has(key)) return [];
    const share = shareOf(({ own, others, isCommon }) =>
      own.has(key) || isCommon ? 1 : others.has(key) ? SYNONYM : 0,
    );
    const closeness = Math.max(
      Number(inOneLine.has(key)),
      ...places.map(([, row]) => shareOf(({ rows }) => Number(TOGETHER.some((by) => rows.has(row + by))))),
    );
    const score = Math.round(10 * (share + closeness / 2 + Number(inOneLine.has(key))));
    return [{ ...meeting, share, closeness, mentions: places.length, score }];
  });
  return {
    meetings: scored.sort((a, b) => b.score - a.score),
    words: found.map(({ word, forms, rarity, isHeard }) => ({
      typed: word.term[0]!,
      forms,
      weight: rarity / total,
      isHeard,
    })),
  };
}
