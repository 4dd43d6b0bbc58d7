import type * as Jieba from 'jieba-wasm';
import type winkNLP from 'wink-nlp';
import { hasHan } from './patterns.ts';
import { whileUsed } from './while-used.ts';

/**
 * Parts of speech, a letter each, so that a sentence can be searched with a regular expression: Noun, Verb, auXiliary,
 * adJective, adveRb, Preposition, Determiner, nuMber, Conjunction, prOnoun, parTicle, pUnctuation, and Z for the rest.
 */
export type Tag = 'N' | 'V' | 'X' | 'J' | 'R' | 'P' | 'D' | 'M' | 'C' | 'O' | 'T' | 'U' | 'Z';

export interface Word {
  text: string;
  tag: Tag;
}

const ENGLISH_TAGS: Record<string, Tag> = {
  NOUN: 'N',
  PROPN: 'N',
  VERB: 'V',
  AUX: 'X',
  ADJ: 'J',
  ADV: 'R',
  ADP: 'P',
  DET: 'D',
  NUM: 'M',
  CCONJ: 'C',
  PRON: 'O',
  PART: 'T',
  PUNCT: 'U',
};

/** By the first letter of jieba's tag, unless the whole tag is here. */
const CHINESE_TAGS: Record<string, Tag> = {
  n: 'N',
  vn: 'N',
  eng: 'N',
  j: 'N',
  v: 'V',
  a: 'J',
  b: 'J',
  d: 'R',
  p: 'P',
  m: 'M',
  q: 'M',
  c: 'C',
  r: 'O',
  u: 'T',
};

const chinese = whileUsed((require): typeof Jieba => require('jieba-wasm'));
const english = whileUsed((require): ReturnType<typeof winkNLP> =>
  require('wink-nlp')(require('wink-eng-lite-web-model'), ['pos']),
);

function chineseWords(text: string): Word[] {
  const words: { word: string; tag: string }[] = chinese().tag(text, false);
  return words
    .filter(({ word }) => word.trim())
    .map(({ word, tag }) => ({
      text: word,
      tag: /[\p{L}\p{N}]/u.test(word) ? (CHINESE_TAGS[tag] ?? CHINESE_TAGS[tag[0]!] ?? 'Z') : 'U',
    }));
}

/** The words of an English or Chinese sentence, with their parts of speech. */
export function wordsOf(text: string): Word[] {
  if (hasHan(text)) return chineseWords(text);
  const tokens = english().readDoc(text).tokens();
  // oxlint-disable-next-line typescript/unbound-method -- wink-nlp takes its accessors as values
  const tags = tokens.out(english().its.pos);
  return tokens.out().map((word, at) => ({ text: word, tag: ENGLISH_TAGS[tags[at]!] ?? 'Z' }));
}
