import { detectAll } from 'tinyld/light';

const count = (text: string, pattern: RegExp): number => text.match(pattern)?.length ?? 0;

/** The main language of a text, as a two-letter code. English when there is too little to tell. */
export function languageOf(text: string): string {
  const sample = text.slice(0, 20_000);
  const han = count(sample, /\p{Script=Han}/gu);
  const kana = count(sample, /[\p{Script=Hiragana}\p{Script=Katakana}]/gu);
  const words = count(sample, /[^\P{L}\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}]+/gu);
  // Chinese at work is full of English terms, and is still Chinese.
  if (han + kana > words) return kana > han / 4 ? 'ja' : 'zh';
  const [best] = detectAll(sample.replaceAll(/\p{Script=Han}/gu, ''));
  return best && words >= 5 ? best.lang : 'en';
}
