import { stemmer } from 'stemmer';
import { hasHan } from './patterns.ts';
import { FUNCTION_WORDS } from './vocabulary.ts';

const segmenter = new Intl.Segmenter('zh', { granularity: 'word' });

/** Words and punctuation marks, in order. */
export function tokensOf(text: string): string[] {
  if (!hasHan(text)) return text.match(/[\p{L}\p{N}]+(?:['.][\p{L}\p{N}]+)*|[^\s-]/gu) ?? [];
  return [...segmenter.segment(text)].map(({ segment }) => segment.trim()).filter(Boolean);
}

export function isContent(token: string): boolean {
  const word = token === 'IT' ? token : token.toLowerCase();
  if (!/[\p{L}\p{N}]/u.test(word) || /n't$|^[a-z]$/.test(word)) return false;
  if (FUNCTION_WORDS.has(word.replace(/'.*/, ''))) return false;
  return !(hasHan(word) && [...word].every((character) => FUNCTION_WORDS.has(character)));
}

export const stemOf = (word: string): string => stemmer(word.toLowerCase().replace(/'.*/, ''));

/** What a text is about: stems of its content words. */
export function termsOf(text: string): Set<string> {
  const terms = new Set<string>();
  const tokens = tokensOf(text);
  const isLoneCharacter = (token = ''): boolean => token.length === 1 && hasHan(token) && isContent(token);
  tokens.forEach((token, index) => {
    if (!isContent(token)) return;
    if (!isLoneCharacter(token)) terms.add(stemOf(token));
    // The dictionary lacks most trade words, and leaves them as single characters.
    else if (isLoneCharacter(tokens[index + 1])) terms.add(token + tokens[index + 1]);
  });
  return terms;
}

/** The terms that occur in `text`. Chinese is searched as a string, since it splits differently in each sentence. */
export function termsFoundIn(terms: Iterable<string>, text: string): string[] {
  const present = termsOf(text);
  return [...terms].filter((term) => present.has(term) || (hasHan(term) && text.includes(term)));
}

/** The share of `part`'s terms that occur in `whole`. */
export function coverage(part: string, whole: string): number {
  const terms = termsOf(part);
  return terms.size === 0 ? 0 : termsFoundIn(terms, whole).length / terms.size;
}
