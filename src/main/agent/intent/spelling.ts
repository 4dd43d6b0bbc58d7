import { distance } from 'fastest-levenshtein';
import { isEnglish, roughSound } from '../../dictionaries.ts';
import { hasHan } from '../../notes/text/patterns.ts';
import { isContent, tokensOf } from '../../notes/text/terms.ts';
import { KEYWORDS } from './keywords.ts';

const phrases = Object.values(KEYWORDS).flatMap((group) => group.phrases);
const WORDS = new Set(
  phrases.flatMap((phrase) => phrase.match(/[a-z]{4,}/g) ?? []).flatMap((word) => [word, `${word}s`]),
);

/** Kinds of meeting are left out: 展会 is not a slip for 站会. */
const PAIRS = phrases.filter(
  (phrase) => hasHan(phrase) && phrase.length === 2 && !KEYWORDS.meeting.phrases.includes(phrase),
);

const sorted = (word: string): string => [...word].sort().join('');

/** Two letters swapped or, in a long word, one letter too few, too many or wrong. In a short one, that makes another word. */
function isSlipFor(typed: string, word: string): boolean {
  if (typed[0] !== word[0]) return false;
  if (typed.length === word.length)
    return distance(typed, word) === (sorted(typed) === sorted(word) ? 2 : word.length >= 9 ? 1 : 0);
  return (
    word.length >= 6 && distance(typed, word) === 1 && !typed.startsWith(word) && !word.startsWith(typed)
  );
}

function correctWord(typed: string): string {
  const meant = WORDS.has(typed) ? undefined : [...WORDS].find((word) => isSlipFor(typed, word));
  return meant && !isEnglish(typed) ? meant : typed;
}

/** A wrong character of the right sound leaves two characters that are no word. */
function correctCharacters(run: string): string {
  const tokens = tokensOf(run);
  for (const [index, first] of tokens.entries()) {
    const pair = first + (tokens[index + 1] ?? '');
    if (first.length !== 1 || pair.length !== 2 || !isContent(pair)) continue;
    const alike = PAIRS.filter((word) => word[0] === pair[0] || word[1] === pair[1]);
    const meant = alike.includes(pair) ? pair : alike.find((word) => roughSound(word) === roughSound(pair));
    if (meant) tokens.splice(index, 2, meant);
  }
  return tokens.join('');
}

/** Lower case, with mistyped keywords put right. */
export function corrected(text: string): string {
  return text
    .normalize('NFKC')
    .toLowerCase()
    .replaceAll('’', "'")
    .replaceAll(/\s+/g, ' ')
    .trim()
    .replaceAll(/[a-z]{4,}(?!'t|[a-z])/g, correctWord)
    .replaceAll(/\p{sc=Han}{2,}/gu, correctCharacters);
}
