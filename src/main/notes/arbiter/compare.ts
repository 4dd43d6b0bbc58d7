import type { StoredItem } from '../../memory/items.ts';
import type { Passage } from '../talk/passages.ts';
import { substanceOf } from '../rules/reference.ts';
import { hasCue } from '../text/cues.ts';
import { datesIn, namesDay } from '../text/dates.ts';
import { numbersOf } from '../text/numbers.ts';
import { clausesOf } from '../text/patterns.ts';
import { termsFoundIn, termsOf } from '../text/terms.ts';

/** An item's own words, without the bracketed sentence that it refers to. */
export const coreOf = (gist: string): string => gist.replace(/ ?[(（].*[)）]/s, '');

export const isRule = (kind: string): boolean => kind === 'decision' || kind === 'requirement';

/** How many of an item's distinctive words and figures a text repeats. */
export function echoes(gist: string, text: string): number {
  const said = numbersOf(text);
  const words = termsFoundIn(substanceOf(gist), text).filter((term) => numbersOf(term).size === 0);
  const days = gist.match(/\b\w+day\b|(?:周|星期|礼拜)[一二三四五六日天]/gi) ?? [];
  const months = gist.match(/\b(?:Jan|Febr)uary|March|April|June|July|August|\w+(?:em|o)ber\b/g) ?? [];
  return (
    words.length +
    [...days, ...months].filter((name) => text.includes(name)).length +
    [...numbersOf(gist)].filter((value) => value > 2 && said.has(value)).length
  );
}

export function valuesDiffer(a: string, b: string): boolean {
  const valuesOf = (text: string): unknown[] => [
    ...numbersOf(text),
    ...datesIn(text, '2000-01-01').map(({ date }) => date),
  ];
  const [first, second] = [valuesOf(a), valuesOf(b)];
  return first.some((value) => !second.includes(value)) && second.some((value) => !first.includes(value));
}

export const choiceIn = (text: string): 'day' | 'figure' | null =>
  namesDay(coreOf(text)) ? 'day' : numbersOf(coreOf(text)).size > 0 ? 'figure' : null;

/** Whether two sentences are about the same thing, and one denies it or gives it another figure. */
export function contradicts(a: string, b: string): boolean {
  const [first, second] = [substanceOf(coreOf(a)), substanceOf(coreOf(b))];
  const shared = first.filter((term) => second.includes(term)).length;
  const denies = (text: string): boolean =>
    /\b(?:not?|never|drop|scrap|without|out|rid)\b|n't|不|取消/i.test(text);
  return (
    shared >= Math.max(first.length, second.length) * 0.6 &&
    shared > 0 &&
    (denies(a) !== denies(b) || valuesDiffer(a, b))
  );
}

/** The latest of the items with the highest score above zero. */
export function best(items: StoredItem[], score: (item: StoredItem) => number): StoredItem | undefined {
  const scored = items.map((item) => ({ item, value: score(item) })).filter(({ value }) => value > 0);
  return scored.sort((a, b) => b.value - a.value || b.item.id - a.item.id)[0]?.item;
}

export const cites = (item: StoredItem, passages: Passage[]): boolean =>
  passages.some(({ segments }) => segments.some(({ id }) => item.evidence.includes(id)));

/** The clauses of a turn that take something back, with the clause that names it where "that" does not. */
export function retractions(passages: Passage[]): string {
  const clauses = passages.flatMap(({ text }) => clausesOf(text));
  return clauses
    .flatMap((clause, index) =>
      hasCue(clause, 'retract') || /^(?:so )?not \w+(?: \w+){0,2}[.,]?$/i.test(clause)
        ? [termsOf(clause).size > 1 ? '' : (clauses[index - 1] ?? ''), clause]
        : [],
    )
    .join(' ');
}
