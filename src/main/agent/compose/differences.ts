import type { Block, FoundItem, Leaf } from '../../../shared/ask.ts';
import { numbersOf } from '../../notes/text/numbers.ts';
import { termsOf } from '../../notes/text/terms.ts';
import { itemTable, section } from './blocks.ts';
import { itemSentence } from './markdown.ts';
import type { Style } from './views.ts';

/** Two items are about the same thing when they share this part of their words. */
const SAME_THING = 0.5;

/** Pairs each later item with the earlier one of its kind that is most like it. */
function pair(before: FoundItem[], after: FoundItem[]): Map<FoundItem, FoundItem> {
  const terms = new Map(
    [...before, ...after].map((item) => [
      item,
      [...termsOf(item.text)].filter((term) => numbersOf(term).size === 0),
    ]),
  );
  const likeness = (a: FoundItem, b: FoundItem): number => {
    const [first, second] = [terms.get(a)!, terms.get(b)!];
    return a.kind === b.kind
      ? (2 * first.filter((term) => second.includes(term)).length) / (first.length + second.length || 1)
      : 0;
  };
  const likely = after.flatMap((later) =>
    before.map((earlier) => ({ later, earlier, share: likeness(earlier, later) })),
  );
  const pairs = new Map<FoundItem, FoundItem>();
  for (const { later, earlier } of likely
    .filter(({ share }) => share >= SAME_THING)
    .sort((a, b) => b.share - a.share)) {
    if (!pairs.has(later) && ![...pairs.values()].includes(earlier)) pairs.set(later, earlier);
  }
  return pairs;
}

/** What is changed, new, done, dropped and the same between two meetings' items. */
export function differences(before: FoundItem[], after: FoundItem[], { words, isDetailed }: Style): Block[] {
  const pairs = pair(before, after);
  const sentence = (item: FoundItem): string => itemSentence(item, words);
  const changed = [...pairs].filter(([later, earlier]) => sentence(later) !== sentence(earlier));
  const left = before.filter((item) => ![...pairs.values()].includes(item));
  const listed = (title: string, open: boolean, items: FoundItem[]): Block[] =>
    items.length > 0
      ? [section(`${title} · ${items.length}`, open || isDetailed, itemTable(items, words))]
      : [];
  const rows = changed.map(([later, earlier]) => ({
    cells: [sentence(earlier), sentence(later)],
    source: later.source,
  }));
  const table: Leaf = { type: 'table', columns: [words.columns.before, words.columns.after], rows };
  return [
    ...(rows.length > 0 ? [section(`${words.comparison.changed} · ${rows.length}`, true, table)] : []),
    ...listed(
      words.comparison.added,
      true,
      after.filter((item) => !pairs.has(item)),
    ),
    ...listed(
      words.comparison.finished,
      true,
      left.filter(({ done }) => done),
    ),
    ...listed(
      words.comparison.dropped,
      false,
      left.filter(({ done }) => !done),
    ),
    ...listed(
      words.comparison.same,
      false,
      [...pairs.keys()].filter((item) => !changed.some(([later]) => later === item)),
    ),
  ];
}
