import { en } from './words-en.ts';
import { zh } from './words-zh.ts';

export type Words = typeof en;

/** How an answer is worded. */
export interface Style {
  words: Words;
  isDetailed: boolean;
}

/** Any language but Chinese is answered in English. */
export const wordsFor = (language: string): Words => (language === 'zh' ? zh : en);
