import { distance } from 'fastest-levenshtein';
import { pinyin } from 'pinyin-pro';
import { hasHan } from '../../notes/text/patterns.ts';
import { isContent, tokensOf } from '../../notes/text/terms.ts';
import { EVERYDAY_WORDS, TASK_VERBS } from '../../notes/text/vocabulary.ts';
import { KEYWORDS } from './keywords.ts';

const phrases = Object.values(KEYWORDS).flatMap((group) => group.phrases);
const WORDS = [...new Set(phrases.flatMap((phrase) => phrase.match(/[a-z]{4,}/g) ?? []))];
const INFLECTED = new Set(
  WORDS.flatMap((word) => [word, `${word}s`, word.replace(/e?$/, 'ed'), word.replace(/e?$/, 'ing')]),
);

/** Keyboards let "-n" stand for "-ng" and "z" for "zh". */
const soundOf = (word: string): string =>
  pinyin(word, { toneType: 'none' }).replaceAll(/(?<=n)g\b|(?<=[zcs])h/g, '');
const BY_SOUND = Map.groupBy(
  phrases.filter((phrase) => hasHan(phrase) && phrase.length === 2),
  soundOf,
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
  if (INFLECTED.has(typed) || !isContent(typed) || EVERYDAY_WORDS.has(typed) || TASK_VERBS.has(typed))
    return typed;
  for (const word of INFLECTED) if (isSlipFor(typed, word)) return word;
  return typed;
}

/** A wrong character of the right sound leaves two characters that are no word. */
function correctCharacters(run: string): string {
  const tokens = tokensOf(run);
  for (const [index, first] of tokens.entries()) {
    const pair = first + (tokens[index + 1] ?? '');
    if (first.length !== 1 || pair.length !== 2 || !isContent(pair)) continue;
    const meant = BY_SOUND.get(soundOf(pair))?.find((word) => word[0] === pair[0] || word[1] === pair[1]);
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
    .replaceAll(/[a-z]{4,}/g, correctWord)
    .replaceAll(/\p{sc=Han}{2,}/gu, correctCharacters);
}
