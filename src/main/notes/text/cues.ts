import { ENGLISH_CUES } from './cues-en.ts';
import { CHINESE_CUES } from './cues-zh.ts';
import { namesDay } from './dates.ts';
import { numbersOf } from './numbers.ts';

type Worded = keyof typeof ENGLISH_CUES;

/** Both languages share these names, so what is learned in one carries over to the other. */
export type Cue = Worded | 'day' | 'number' | 'question';

const PATTERNS = (Object.keys(ENGLISH_CUES) as Worded[]).map(
  (cue) =>
    [
      cue,
      new RegExp(
        `(?:(?<![a-z'])|(?![a-z]))${ENGLISH_CUES[cue]}(?:(?![a-z])|(?<![a-z]))|${CHINESE_CUES[cue]}`,
      ),
    ] as const,
);

export function cuesOf(text: string): Set<Cue> {
  const lower = text.toLowerCase();
  const cues = new Set<Cue>(PATTERNS.filter(([, pattern]) => pattern.test(lower)).map(([cue]) => cue));
  // In "Ana will do it, I'll bet" the speaker takes on nothing.
  if (
    cues.has('commit') &&
    hasCue(lower.slice(0, lower.search(BY_NAME.get('commit')!)), 'assign', 'work') &&
    !/\b(?:and|so|then) i\b|，我/.test(lower)
  )
    cues.delete('commit');
  if (namesDay(text)) cues.add('day');
  if (numbersOf(text).size > 0) cues.add('number');
  if (/[?？]$/.test(text)) cues.add('question');
  return cues;
}

const BY_NAME = new Map(PATTERNS);

export const hasCue = (text: string, ...cues: Worded[]): boolean =>
  cues.some((cue) => BY_NAME.get(cue)!.test(text.toLowerCase()));
