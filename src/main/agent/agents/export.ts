import { stringify } from 'csv-stringify/sync';
import { meetingSource, type Action, type Leaf } from '../../../shared/ask.ts';
import { itemTable, leavesOf, meetingName, say } from '../compose/blocks.ts';
import { call, sequence } from '../plan.ts';
import { listItems } from '../tools/list-items.ts';
import type { Job, Request } from './job.ts';
import { itemsAskedFor } from './list.ts';
import { whichMeeting } from './which-meeting.ts';

const FORMAT_NAMES = { md: 'Markdown', docx: 'Word' };

function rowsIn(leaf: Leaf): string[][] {
  if (leaf.type === 'table') return [leaf.columns, ...leaf.rows.map(({ cells }) => cells)];
  if (leaf.type === 'chart') return leaf.bars.map(({ label, text }) => [label, text]);
  return leaf.type === 'metrics' ? leaf.cards.map(({ label, value }) => [label, value]) : [];
}

const spreadsheet = (leaves: Leaf[]): Action => ({
  type: 'save',
  fileName: 'jiyao.csv',
  content: stringify(leaves.flatMap(rowsIn), { bom: true, escape_formulas: true }),
});

/** Prepares a file or a copy. Nothing is written until the user takes it. */
export function exportJob(request: Request): Job {
  const { slots, words, earlier } = request;
  const { format = 'md', transcript = false } = slots;
  const nameOf = (name: string): string =>
    name === 'clipboard' ? words.clipboard : (FORMAT_NAMES[name as 'md'] ?? name.toUpperCase());

  const last = earlier.find(({ turn }) => turn.intent !== 'export');
  const isUnnamed =
    !slots.topic &&
    !slots.period &&
    !slots.meeting &&
    !slots.kind &&
    !transcript &&
    !/notes|minutes|纪要|笔记/.test(request.question);
  if (
    last &&
    isUnnamed &&
    ['list_items', 'stats', 'compare', 'report', 'draft', 'search'].includes(last.turn.intent)
  ) {
    const leaves = leavesOf(last.turn.blocks);
    const content = leaves.find((leaf) => leaf.type === 'markdown')?.markdown ?? last.turn.text;
    // An answer is Markdown or a table, whichever is nearer to what was asked for.
    const action: Action =
      format === 'clipboard'
        ? { type: 'copy', content }
        : format === 'csv'
          ? spreadsheet(leaves)
          : { type: 'save', fileName: 'jiyao.md', content };
    const blocks = [
      say(
        words.exporting(words.lastAnswer, nameOf(format === 'clipboard' || format === 'csv' ? format : 'md')),
      ),
    ];
    return {
      plan: sequence(),
      reply: () => ({ blocks, action, drawnFrom: last.meetingIds, focus: last.focus }),
    };
  }

  if (slots.kind && (slots.format ?? 'csv') === 'csv') {
    const { filter, describe } = itemsAskedFor(request);
    const used = { ...filter, topic: slots.isTopicNamed ? filter.topic : undefined };
    const listed = call(listItems, () => used);
    return {
      plan: listed,
      reply() {
        const { items, total } = listed.result!.data;
        if (total === 0) return { blocks: [say(words.nothingFor(describe(used)))] };
        const table = itemTable(items, words);
        const cut = total > items.length ? [say(words.firstOf(items.length, total))] : [];
        return {
          blocks: [say(words.exporting(describe(used), 'CSV')), ...cut, table],
          action: spreadsheet([table]),
        };
      },
    };
  }

  const meeting = whichMeeting(request, {
    ...slots,
    meeting: slots.meeting ?? (slots.topic ? undefined : 'that'),
  });
  return {
    plan: meeting.plan,
    reply() {
      const [found] = meeting.found();
      if (!found) return meeting.notFound();
      return {
        blocks: [say(words.exporting(meetingName(found, words), nameOf(format)))],
        action: { type: 'export', meetingId: found.id, format, transcript },
        sources: [meetingSource(found.id, found)],
        focus: { meetingIds: [found.id] },
      };
    },
  };
}
