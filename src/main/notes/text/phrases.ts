import { wordsOf, type Word } from './grammar.ts';
import { numbersOf } from './numbers.ts';
import { hasHan, joinText } from './patterns.ts';
import { isContent, stemOf } from './terms.ts';
import { EVERYDAY_WORDS } from './vocabulary.ts';

export interface Phrase {
  /** The same for every inflection. */
  key: string;
  text: string;
  /** How much it looks like the name of a thing. */
  weight: number;
  /** It is not a part of a longer phrase. */
  isWhole: boolean;
}

const LONGEST_WORDS = 3;
const LONGEST_CHINESE = 7;
const EVERYDAY = new Set([...EVERYDAY_WORDS].map(stemOf));
const MONTH = /^(?:(?:Jan|Febr)uary|March|April|May|June|July|August|(?:Septem|Octo|Novem|Decem)ber)$/;
const INTRODUCES = /^(?:our|their|your|its|的|个|把|这个|那个|关于|[这那].)$/i;

function isNaming({ text, tag }: Word, previous: Word | undefined): boolean {
  if (!isContent(text) || EVERYDAY.has(stemOf(text)) || numbersOf(text).size > 0) return false;
  // Chinese uses most of its longer verbs as nouns too, and English its gerunds.
  if (hasHan(text))
    return (
      (tag === 'N' || (text.length > 1 && tag === 'V')) &&
      !/[的了着是我你他她们不没就都也很这那一]/.test(text)
    );
  const isGerund = tag === 'V' && text.endsWith('ing') && (previous?.tag === 'D' || previous?.tag === 'N');
  return (
    (tag === 'N' || tag === 'J' || isGerund) && /^\p{L}[^'.]{2}|^\p{Lu}{2}/u.test(text) && !MONTH.test(text)
  );
}

function phraseOf(words: Word[], before: Word | undefined, isWhole: boolean): Phrase[] {
  const [first, last] = [words[0]!, words.at(-1)!];
  const opensSentence = !before && /^\p{Lu}\p{Ll}+$/u.test(first.text);
  const text = joinText(
    words.map((word) => (word === first && opensSentence ? word.text.toLowerCase() : word.text)),
  );
  const isChinese = hasHan(text);
  if (
    isChinese
      ? text.length < 2 || text.length > LONGEST_CHINESE || (words.length > 1 && first.text.length < 2)
      : last.tag !== 'N'
  )
    return [];
  const isIntroduced = before && (before.tag === 'D' || before.tag === 'P' || INTRODUCES.test(before.text));
  const weight =
    (isIntroduced ? 1 : 0.75) *
    (isWhole ? 1 : 0.7) *
    (isChinese && (first.tag === 'V' || last.tag === 'V')
      ? words.every(({ tag }) => tag === 'V')
        ? 0.45
        : 0.6
      : 1);
  return [{ key: words.map((word) => stemOf(word.text)).join(' '), text, weight, isWhole }];
}

/** The noun phrases of a text, and their parts. */
export function phrasesIn(words: Word[]): Phrase[] {
  const naming = words.map((word, at) => isNaming(word, words[at - 1]));
  const phrases: Phrase[] = [];
  for (let start = 0; start < words.length; start++) {
    for (let end = start + 1; end <= start + LONGEST_WORDS && naming[end - 1]; end++)
      phrases.push(
        ...phraseOf(words.slice(start, end), words[start - 1], !naming[start - 1] && !naming[end]),
      );
  }
  return phrases;
}

export const phrasesOf = (text: string): Phrase[] => phrasesIn(wordsOf(text));
