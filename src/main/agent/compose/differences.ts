import type { Block, FoundItem, Leaf } from '../../../shared/ask.ts';
import { numbersOf } from '../../notes/text/numbers.ts';
import { termsOf } from '../../notes/text/terms.ts';
import { itemsUnder, section } from './blocks.ts';
import { itemSentence } from './markdown.ts';
import type { Style } from './words.ts';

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
  const isSame = ([later, earlier]: [FoundItem, FoundItem]): boolean => sentence(later) === sentence(earlier);
  const rows = [...pairs]
    .filter((both) => !isSame(both))
    .map(([later, earlier]) => ({ cells: [sentence(earlier), sentence(later)], source: later.source }));
  const table: Leaf = { type: 'table', columns: [words.columns.before, words.columns.after], rows };
  const paired = new Set([...pairs].flat());
  const added = after.filter((item) => !paired.has(item));
  const finished = before.filter((item) => !paired.has(item) && item.done);
  const dropped = before.filter((item) => !paired.has(item) && !item.done);
  const same = [...pairs].filter(isSame).map(([later]) => later);
  const titles = words.comparison;
  return [
    ...(rows.length > 0 ? [section(`${titles.changed} · ${rows.length}`, true, table)] : []),
    ...itemsUnder(titles.added, true, added, words),
    ...itemsUnder(titles.finished, true, finished, words),
    ...itemsUnder(titles.dropped, isDetailed, dropped, words),
    ...itemsUnder(titles.same, isDetailed, same, words),
  ];
}
