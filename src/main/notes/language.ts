import { detect } from 'tinyld/light';
import { hanCount } from './text/patterns.ts';

const VOTING_WORDS = 10;
const MOST_VOTES = 15;

/** Letter statistics often take a few English words for Dutch or Romanian, which have none of these. */
const ONLY_ENGLISH = /\b(?:the|and|from|with|you|this|that|should|would|I'll|we'll|it's|don't)\b/gi;

const count = (text: string, pattern: RegExp): number => text.match(pattern)?.length ?? 0;

/** The cues, word lists and classifier are for these. In other languages, a model is on its own. */
export const hasRules = (language: string): boolean => language === 'en' || language === 'zh';

/** The main language of a text, as a two-letter code. English when there is too little to tell. */
export function languageOf(text: string): string {
  const sample = text.slice(0, 20_000);
  const han = hanCount(sample);
  const kana = count(sample, /[\p{Script=Hiragana}\p{Script=Katakana}]/gu);
  const words = count(sample, /[^\P{L}\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}]+/gu);
  // Chinese at work is full of English terms, and is still Chinese.
  if (han + kana > words) return kana > han / 4 ? 'ja' : 'zh';
  // One odd name or sign would decide a short text, so each few words vote, and English wins a tie.
  const spelled = sample.replaceAll(/\p{Script=Han}/gu, '').match(/[\p{L}\p{M}']+/gu) ?? [];
  if (spelled.length < 5) return 'en';
  const size = Math.max(VOTING_WORDS, Math.ceil(spelled.length / MOST_VOTES));
  const votes = Array.from({ length: Math.ceil(spelled.length / size) }, (_, at) =>
    spelled.slice(at * size, (at + 1) * size).join(' '),
  ).map((part) => (count(part, ONLY_ENGLISH) >= size / VOTING_WORDS ? 'en' : detect(part) || 'en'));
  const share = (language: string): number => votes.filter((vote) => vote === language).length;
  return ['en', ...votes].sort((a, b) => share(b) - share(a))[0]!;
}
