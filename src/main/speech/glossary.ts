import { doubleMetaphone } from 'double-metaphone';
import { distance } from 'fastest-levenshtein';
import { isEnglish, loadSounds, roughSound } from '../dictionaries.ts';

const WORD = /[\p{sc=Latin}\p{N}]+/gu;
const isHan = (text: string): boolean => /^\p{sc=Han}+$/u.test(text);
const squeeze = (text: string): string => (text.match(WORD) ?? []).join('').toLowerCase();

/** Whisper hears a rare name and spells it its own way. Ordinary words are never taken for one. */
function isNearMiss(words: string[], term: string): boolean {
  const [heard, wanted] = [squeeze(words.join('')), squeeze(term)];
  if (heard === wanted)
    return !words.every(isEnglish) || (words.length > 1 && !term.includes(' ') && wanted.length > 6);
  // "Daniel" and "Daniela" are two people, and "widgets" is not a misspelling.
  if (wanted.length < 5 || heard.startsWith(wanted) || wanted.startsWith(heard)) return false;
  const difference = distance(heard, wanted) / Math.max(heard.length, wanted.length);
  if (difference > 0.45 || words.every(isEnglish)) return false;
  return difference <= 0.2 || doubleMetaphone(heard).some((sound) => doubleMetaphone(wanted).includes(sound));
}

function repairLatin(text: string, terms: string[]): string {
  const words = [...text.matchAll(WORD)];
  const misses = words.flatMap((first, index) =>
    words.slice(index, index + 3).flatMap((last) => {
      const [start, end] = [first.index, last.index + last[0].length];
      const span = text.slice(start, end);
      const term = /[.,;?!] /.test(span)
        ? undefined
        : terms.find((next) => isNearMiss(span.match(WORD)!, next));
      return term ? [{ start, end, term, difference: distance(squeeze(span), squeeze(term)) }] : [];
    }),
  );

  // "the Kubernetes" is also near "Kubernetes": of overlapping spans, the closest wins.
  const chosen: typeof misses = [];
  for (const miss of misses.sort(
    (a, b) => a.difference - b.difference || a.end - a.start - (b.end - b.start),
  )) {
    if (!chosen.some(({ start, end }) => miss.start < end && start < miss.end)) chosen.push(miss);
  }
  return chosen
    .sort((a, b) => b.start - a.start)
    .reduce((repaired, { start, end, term }) => repaired.slice(0, start) + term + repaired.slice(end), text);
}

const chineseWords = new Intl.Segmenter('zh', { granularity: 'word' });

/** Two characters have many homophones, so they must match in tone too; longer terms may differ as accents do. */
const soundOf = (text: string): string => (text.length === 2 ? loadSounds().pinyin(text) : roughSound(text));

function repairHan(text: string, terms: Map<string, string>): string {
  let repaired = text;
  for (const length of new Set([...terms.values()].map((term) => term.length))) {
    const words = chineseWords.segment(text);
    for (let start = 0; start + length <= text.length; start++) {
      const span = text.slice(start, start + length);
      const term = isHan(span) ? terms.get(soundOf(span)) : undefined;
      if (!term || [...terms.values()].includes(span)) continue;
      const isInWord =
        length === 2 && [start, start + 1].some((at) => words.containing(at)!.segment.length > 1);
      if (!isInWord) repaired = repaired.slice(0, start) + term + repaired.slice(start + length);
    }
  }
  return repaired;
}

/** Gives a function that respells near misses as the glossary has them. */
export function glossaryRepair(terms: string[]): (text: string) => string {
  const han = new Map(
    terms.filter((term) => term.length > 1 && isHan(term)).map((term) => [soundOf(term), term]),
  );
  // A term with symbols, such as C++, cannot be told from its letters.
  const latin = terms.filter((term) =>
    /^[\p{sc=Latin}\p{N}]([\p{sc=Latin}\p{N} .'-]*[\p{sc=Latin}\p{N}])?$/u.test(term),
  );
  return (text) => repairHan(repairLatin(text, latin), han);
}

/** A homophone fix keeps the line's length. The term is the words from the first changed character to the last. */
function correctedHanTerm(before: string, after: string): string[] {
  const changed = after.split('').flatMap((char, at) => (char === before[at] ? [] : at));
  if (before.length !== after.length || changed.length === 0) return [];
  const words = chineseWords.segment(after);
  const [first, last] = [words.containing(changed[0]!)!, words.containing(changed.at(-1)!)!];
  // A rare term is in no dictionary, so it comes apart into single characters.
  const next = words.containing(last.index + last.segment.length)?.segment ?? '';
  const core = after.slice(first.index, last.index + last.segment.length);
  const term =
    core.length > 1
      ? core
      : next.length === 1 && isHan(next)
        ? core + next
        : (after[first.index - 1] ?? '') + core;
  return isHan(term) && term.length >= 2 && term.length <= 6 ? [term] : [];
}

/** The new words of a corrected line that look like names or terms. */
export function glossarySuggestions(before: string, after: string): string[] {
  const known = new Set(before.match(WORD));
  const latin = [...after.matchAll(WORD)]
    .filter(({ 0: word, index }) => {
      const isName = /^\p{Lu}/u.test(word) && /[^.?!\s]\s*$/.test(after.slice(0, index));
      return !known.has(word) && word.length > 2 && /\p{L}/u.test(word) && (isName || !isEnglish(word));
    })
    .map(([word]) => word);

  return [...new Set([...latin, ...correctedHanTerm(before, after)])];
}
