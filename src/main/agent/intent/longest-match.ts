import { stemmer } from 'stemmer';
import { KEYWORDS, type Keyword } from './keywords.ts';

export interface Span {
  start: number;
  end: number;
}

/** Stems of words, and single Chinese characters. */
export const unitsOf = (text: string): (Span & { stem: string })[] =>
  [...text.matchAll(/\p{sc=Han}|(?:[^\P{L}\p{sc=Han}]|\d)+/gu)].map(({ 0: unit, index }) => ({
    stem: stemmer(unit),
    start: index,
    end: index + unit.length,
  }));

const keyOf = (units: { stem: string }[]): string => units.map(({ stem }) => stem).join(' ');

const PHRASES = new Map(
  Object.entries(KEYWORDS).flatMap(([name, { phrases }]) =>
    phrases.map((phrase) => [keyOf(unitsOf(phrase)), name as Keyword] as const),
  ),
);
const LONGEST_PHRASE = 5;

/** The keywords in a text, in order. At each place the longest phrase wins. */
export function keywordsIn(text: string): (Span & { keyword: Keyword })[] {
  const units = unitsOf(text);
  const found: (Span & { keyword: Keyword })[] = [];
  for (let at = 0; at < units.length;) {
    let length = Math.min(LONGEST_PHRASE, units.length - at);
    const match = (): Keyword | undefined => PHRASES.get(keyOf(units.slice(at, at + length)));
    while (length > 1 && !match()) length--;
    const keyword = match();
    if (keyword) found.push({ keyword, start: units[at]!.start, end: units[at + length - 1]!.end });
    at += length;
  }
  return found;
}

/** The text with the spans blanked out, and every other character where it was. */
export const without = (text: string, spans: Span[]): string =>
  spans.reduce(
    (rest, { start, end }) => rest.slice(0, start) + ' '.repeat(end - start) + rest.slice(end),
    text,
  );
