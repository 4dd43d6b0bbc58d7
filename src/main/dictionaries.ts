// Each takes megabytes, so it is loaded when first asked.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import wordList from 'word-list';

type Sounds = typeof import('pinyin-pro');

let english: Buffer | undefined;
let sounds: Sounds | undefined;

/** The list has no words of one letter. */
export const isEnglish = (word: string): boolean =>
  /^[ai]$/i.test(word) || (english ??= readFileSync(wordList)).includes(`\n${word.toLowerCase()}\n`);

export const loadSounds = (): Sounds => (sounds ??= createRequire(import.meta.url)('pinyin-pro') as Sounds);

/** Pinyin without what accents and keyboards mix up: tones, "-n" and "-ng", "z" and "zh". */
export const roughSound = (han: string): string =>
  loadSounds()
    .pinyin(han, { toneType: 'none' })
    .replaceAll(/(?<=[zcs])h|(?<=n)g\b/g, '');
