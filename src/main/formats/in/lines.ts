import { MAX_TRANSCRIPT_LINES } from '../../../shared/limits.ts';
import { tooManyLines, Unreadable } from '../transcript.ts';

export interface Line {
  /** From 1, for messages. */
  number: number;
  text: string;
  afterBlank: boolean;
}

// Files that were joined end to end keep their byte-order marks, DOS editors end a file with ^Z, and some pad with NUL.
// oxlint-disable-next-line no-control-regex
const FILE_MARKS = /[\uFEFF\x1A\0]/g;

/** The lines that hold something, trimmed. People add and remove blank lines freely, so those decide little. */
export function splitLines(text: string): Line[] {
  const raw = text.split(/\r\n|[\r\n\u2028\u2029]/, MAX_TRANSCRIPT_LINES + 1);
  if (raw.length > MAX_TRANSCRIPT_LINES) throw tooManyLines();
  const lines = raw.map((line) => line.replaceAll(FILE_MARKS, '').replaceAll('\u00A0', ' ').trim());
  return lines
    .map((line, index) => ({ number: index + 1, text: line, afterBlank: !lines[index - 1] }))
    .filter((line) => line.text !== '');
}

/** Invisible; it stands in for the escapes that SRT lacks. */
const WORD_JOINER = '\u2060';
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\u3000-\u303F\uFF00-\uFFEF]/u;

/** Undoes line wrapping. Chinese and Japanese wrap between any two characters, so they get no space. */
export function unwrap(lines: string[]): string {
  return lines
    .map((line, index) => {
      const before = lines[index - 1]?.at(-1) ?? '';
      return UNSPACED.test(before) && UNSPACED.test(line.charAt(0)) ? line : ` ${line}`;
    })
    .join('')
    .replaceAll(WORD_JOINER, '')
    .replaceAll(/\s+/g, ' ')
    .trim();
}

/** `4:07`, `1:04:07` or `01:04:07,250`, with either width of colon. */
export const CLOCK = String.raw`\d{1,4}(?:[:：]\d{1,2}){1,2}(?:[.,]\d{1,9})?`;

export function clockMs(clock: string, line: Line): number {
  const [whole = '', fraction = ''] = clock.split(/[.,]/);
  const parts = whole.split(/[:：]/).map(Number);
  if (parts.slice(1).some((part) => part > 59)) {
    throw new Unreadable(`${clock} on line ${line.number} is not a time`);
  }
  // Older Teams exports pad no field: 0:0:2.90 is 2 s and 90 ms.
  const isUnpadded = /[:：]\d(?!\d)/.test(whole);
  const ms =
    isUnpadded && fraction.length < 3 ? Number(fraction) : Math.round(Number(`0.${fraction}`) * 1000);
  return parts.reduce((seconds, part) => seconds * 60 + part) * 1000 + ms;
}
