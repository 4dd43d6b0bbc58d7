import type { Block, FoundItem, Leaf, Source } from '../../../shared/ask.ts';
import { DOUBTFUL_BELOW } from '../../../shared/limits.ts';
import type { Period } from '../intent/periods.ts';
import type { Notes } from '../tools/read-notes.ts';
import type { Words } from './words.ts';

export const say = (text: string): Leaf => ({ type: 'text', text });
export const aside = (text: string): Leaf => ({ type: 'text', text, quiet: true });
export const quotes = (passages: Source[][], marks: string[] = []): Leaf => ({
  type: 'quotes',
  passages,
  marks,
});
export const section = (title: string, open: boolean, ...blocks: Leaf[]): Block => ({
  type: 'section',
  title,
  open,
  blocks,
});

export const meetingName = ({ title, date }: Pick<Source, 'title' | 'date'>, words: Words): string =>
  words.language === 'zh' ? `${title || words.untitled}（${date}）` : `${title || words.untitled} (${date})`;

export const periodText = ({ from, to }: Period): string => (from === to ? from : `${from} – ${to}`);

export const itemText = ({ text, confidence }: FoundItem, words: Words): string =>
  confidence < DOUBTFUL_BELOW ? `${text} ${words.unconfirmed}` : text;

/** A column that would be empty, or the same in every row, is left out. */
export function itemTable(items: FoundItem[], words: Words): Leaf {
  const columns: [string, (item: FoundItem) => string][] = [
    [words.columns.item, (item) => (item.done ? '✓ ' : '') + itemText(item, words)],
    [
      words.columns.kind,
      ({ kind }) => (items.some((other) => other.kind !== items[0]!.kind) ? words.kind[kind] : ''),
    ],
    [words.columns.owner, ({ owner }) => owner ?? ''],
    [words.columns.due, ({ due }) => due ?? ''],
  ];
  const used = columns.filter(([, cell]) => items.some((item) => cell(item)));
  const rows = items.map((item) => ({ cells: used.map(([, cell]) => cell(item)), source: item.source }));
  return { type: 'table', columns: used.map(([name]) => name), rows };
}

/** A counted section, or nothing when there are no items. */
export const itemsUnder = (title: string, open: boolean, items: FoundItem[], words: Words): Block[] =>
  items.length > 0 ? [section(`${title} · ${items.length}`, open, itemTable(items, words))] : [];

export const summarySection = (notes: Notes, open: boolean, words: Words): Block =>
  section(meetingName(notes, words), open, say(notes.summary || words.noSummary));

/** Says so if a list was cut. */
export const firstOf = (shown: unknown[], total: number, words: Words): Leaf[] =>
  total > shown.length ? [aside(words.firstOf(shown.length, total))] : [];

export const leavesOf = (blocks: Block[]): Leaf[] =>
  blocks.flatMap((block) => (block.type === 'section' ? block.blocks : [block]));

export const sourcesOf = (blocks: Block[]): Source[] =>
  leavesOf(blocks).flatMap((leaf) =>
    leaf.type === 'quotes'
      ? leaf.passages.flat()
      : leaf.type === 'table'
        ? leaf.rows.flatMap(({ source }) => source ?? [])
        : [],
  );
