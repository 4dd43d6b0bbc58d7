import type { Block, FoundItem, Source } from '../../../shared/ask.ts';
import { formatClock } from '../../../shared/clock.ts';
import { escapeInline, escapeLineStart } from '../../formats/out/markdown-text.ts';
import { oneLine } from '../../formats/out/plain.ts';
import { itemText } from './blocks.ts';
import type { Words } from './words.ts';

/** Anyone's words, as text that stays text. */
export function literal(text: string): string {
  const line = oneLine(text);
  return escapeLineStart(escapeInline(line, line));
}

export const paragraphs = (...parts: (string | false | undefined)[]): string =>
  parts.filter(Boolean).join('\n\n');

export const bullets = (lines: string[]): string => lines.map((line) => `- ${literal(line)}`).join('\n');

export function itemSentence(item: FoundItem, words: Words): string {
  const details = [item.owner, item.due && words.dueIn(item.due)].filter(Boolean).join(words.comma);
  return details ? `${itemText(item, words)} — ${details}` : itemText(item, words);
}

/** A heading over a list of items, or nothing when there are none. */
export function itemSection(
  heading: string,
  items: FoundItem[],
  words: Words,
  namesMeetings = false,
): string | false {
  const line = (item: FoundItem): string =>
    (namesMeetings && item.source.title ? item.source.title + words.colon : '') + itemSentence(item, words);
  return items.length > 0 && paragraphs(heading, bullets(items.map(line)));
}

const place = ({ title, date, startMs }: Source, words: Words): string =>
  [title || words.untitled, date, startMs !== null && formatClock(startMs)].filter(Boolean).join(' · ');

function blockText(block: Block, words: Words): string {
  switch (block.type) {
    case 'text':
      return block.quiet ? `*${literal(block.text)}*` : literal(block.text);
    case 'markdown':
      return block.markdown;
    case 'section':
      return paragraphs(`### ${literal(block.title)}`, toMarkdown(block.blocks, words));
    case 'table':
      // A terminal shows a list better than it does a wide table.
      return block.rows
        .map(({ cells, source }, row) => {
          const from = source && source.segmentId !== null ? ` *(${literal(place(source, words))})*` : '';
          return `${row + 1}. ${literal(cells.filter(Boolean).join(' · '))}${from}`;
        })
        .join('\n');
    case 'quotes':
      return paragraphs(
        ...block.passages.map((lines) =>
          [
            ...lines.map(({ speaker, text }) => (speaker ? speaker + words.colon + text : text)),
            `— ${place(lines[0]!, words)}`,
          ]
            .map((line) => `> ${literal(line)}`)
            .join('  \n'),
        ),
      );
    case 'metrics':
      return bullets(
        block.cards.map(
          ({ label, value, change }) => `${label}${words.colon}${value}${change ? ` (${change})` : ''}`,
        ),
      );
    case 'chart':
      return paragraphs(
        `### ${block.title}`,
        bullets(block.bars.map(({ label, text }) => label + words.colon + text)),
      );
  }
}

export const toMarkdown = (blocks: Block[], words: Words): string =>
  paragraphs(...blocks.map((block) => blockText(block, words)));
