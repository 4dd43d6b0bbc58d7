import type { Item } from '../../../shared/item.ts';
import { announcedIn } from './announcement.ts';
import { hasRules } from '../language.ts';
import { personIn } from '../rules/names.ts';
import { isShopTalk } from '../planner/subjects.ts';
import { capitalize, hasHan } from '../text/patterns.ts';
import { phrasesOf, type Phrase } from '../text/phrases.ts';
import { keyPhrases, listOf, type Line } from './topics.ts';

/** How much a phrase deserves a place in a heading. */
export type Interest = (phrase: Phrase) => number;

const TIMES = /^(?:weekends?|evenings?|nights?|spring|summer|autumn|winter|Christmas|Easter)$/i;
const OPENING_LINES = 30;
/** A long Chinese event opens with its guests and their employers. */
const LONG_LINES = 150;

/** How an opening says what the meeting is about. */
const AGENDA =
  /\b(?:today|this (?:meeting|call|is (?:the|our))|here (?:to|for|about)|talk(?:ing)? about|go(?:ing)? (?:over|through)|want to (?:discuss|understand)|welcome to)\b|^(?:so|okay|right)[,.] |今天|这次会|[聊说]一?[聊说下]|评审|复盘/i;

export function interestIn(
  lines: Line[],
  items: Item[],
  userNotes: string,
  people: string[],
  language: string,
): Interest {
  const keysOf = (texts: string[]): Set<string> => new Set(texts.flatMap(phrasesOf).map(({ key }) => key));
  const noted = keysOf([
    ...items.map(({ text }) => text),
    ...userNotes
      .split('\n')
      .slice(0, 200)
      .map((line) => line.slice(0, 300)),
  ]);
  const names = keysOf(people.map((name) => `of ${name}`));
  // With many lines for each item, the items say little about what was discussed.
  const unnoted = Math.min(0.3 + lines.length / (items.length + 1) / 100, 1);
  return ({ key, text }) => {
    if (
      names.has(key) ||
      people.some((name) => name.toLowerCase().startsWith(text.toLowerCase())) ||
      TIMES.test(text) ||
      (hasHan(text) && personIn(text, people))
    )
      return 0;
    // Without a list of a language's small words, length has to tell them from nouns.
    if (!hasRules(language) && !/^\S{7,}$/.test(text)) return 0;
    return (
      (noted.has(key) ? (key.includes(' ') && !hasHan(key) ? 2.4 : 1.6) : unnoted) *
      (isShopTalk(key) ? 0.3 : 1)
    );
  };
}

/** A thing that the opening names and that the talk keeps coming back to. */
function namedIn(lines: Line[], interest: Interest): string | undefined {
  const returnsTo = (phrase: Phrase): number =>
    lines.filter(({ phrases }) => phrases.some(({ key }) => phrase.key.split(' ').includes(key))).length;
  return lines
    .slice(0, OPENING_LINES)
    .filter(({ text }) => AGENDA.test(text))
    .flatMap(({ phrases }) => phrases)
    .filter((phrase) => phrase.isWhole && phrase.key.includes(' ') && interest(phrase) > 0)
    .filter(
      (phrase) =>
        returnsTo(phrase) > lines.length / 60 && !(hasHan(phrase.text) && lines.length > LONG_LINES),
    )
    .sort((a, b) => returnsTo(b) - returnsTo(a))[0]?.text;
}

/** A title, and the subjects of the whole meeting, best first. What people call their meeting goes before a model's `suggestion`. */
export function headingsOf(
  lines: Line[],
  interest: Interest,
  language: string,
  suggestion: string | null,
): { title: string; subjects: string[] } {
  const named = namedIn(lines, interest);
  const isNamed = (name: string): boolean =>
    named?.toLowerCase().includes(name.toLowerCase().replace(/s$/, '')) ?? false;
  const subjects = [
    ...(named ? [named] : []),
    ...keyPhrases(lines, 4, interest).filter((name) => !isNamed(name)),
  ].slice(0, 4);
  return {
    title: capitalize(announcedIn(lines) ?? suggestion ?? named ?? listOf(subjects.slice(0, 2), language)),
    subjects,
  };
}
