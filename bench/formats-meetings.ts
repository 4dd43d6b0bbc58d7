import type { Item } from '../src/shared/item.ts';
import type { Meeting, Segment } from '../src/shared/meeting.ts';

/** Generated meetings, whose words and characters are as unevenly frequent as those of speech (Zipf's law). */

const LINES_AN_HOUR = 600;
const SYLLABLES = [
  'ba',
  'ke',
  'mi',
  'to',
  'lu',
  'ra',
  'no',
  'di',
  'ga',
  'po',
  'vu',
  'fi',
  'zo',
  'ha',
  'ju',
  'wo',
];
const SPEAKERS = { en: ['Ana Ruiz', 'Bo Li', 'Cy Young', 'Di Okafor'], zh: ['张三', '李四', '王五', '赵六'] };

/** The word or character of that rank in frequency, from 1. */
export const word = (rank: number): string =>
  [...rank.toString(16)].map((digit) => SYLLABLES[parseInt(digit, 16)]).join('');
export const character = (rank: number): string => String.fromCodePoint(0x4e00 + rank);

const WORDS = Array.from({ length: 20_000 }, (_, rank) => word(rank));
const CHARACTERS = Array.from({ length: 3000 }, (_, rank) => character(rank));

export function generatedMeeting(seed: number, hours: number, language: 'en' | 'zh'): Meeting {
  let state = (seed + 1) * 7919;
  const random = (): number => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
  const pick = (ranked: string[], count: number): string[] =>
    Array.from({ length: count }, () => ranked[Math.floor(ranked.length ** random())]!);
  const sentence = (words: number): string =>
    language === 'en'
      ? `${pick(WORDS, words).join(' ')}.`
      : `${pick(CHARACTERS, Math.round(words * 1.6)).join('')}。`;
  const segments = Array.from({ length: LINES_AN_HOUR * hours }, (_, index): Segment => ({
    id: index + 1,
    startMs: index * 6000,
    endMs: index * 6000 + 5500,
    speaker: SPEAKERS[language][Math.floor(random() * 4)]!,
    text: sentence(15),
    channel: null,
    edited: false,
  }));
  const items = segments
    .filter(({ id }) => id % 30 === 0)
    .map(({ id, startMs, endMs, speaker, text }): Item => ({
      id,
      kind: id % 60 === 0 ? 'todo' : 'decision',
      text: sentence(8),
      owner: speaker,
      due: null,
      acceptanceCriteria: [],
      modules: [],
      done: false,
      evidence: [id],
      quotes: [{ segmentId: id, startMs, endMs, speaker, text }],
      confidence: 0.9,
      origin: 'model',
      history: [],
      version: 1,
      edited: false,
    }));
  const startedAt = new Date(Date.UTC(2025, 0, 1) + seed * 12 * 3_600_000).toISOString();
  const durationMs = hours * 3_600_000;
  return {
    id: `m${seed}`,
    title: sentence(4).slice(0, -1),
    startedAt,
    date: startedAt.slice(0, 10),
    language,
    state: 'ready',
    durationMs,
    summary: sentence(60),
    topics: [],
    userNotes: '',
    tags: [],
    private: false,
    template: 'general',
    notesAuthor: null,
    notesLanguage: language,
    gaps: [],
    hasAudio: false,
    transcribedMs: durationMs,
    notedMs: durationMs,
    segments,
    items,
  };
}
