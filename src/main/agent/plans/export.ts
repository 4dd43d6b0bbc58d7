import { stringify } from 'csv-stringify/sync';
import { meetingSource, type Action, type Intent, type Leaf } from '../../../shared/ask.ts';
import { leavesOf, meetingName, say } from '../compose/blocks.ts';
import { viewOf } from '../compose/views.ts';
import type { Words } from '../compose/words.ts';
import type { Run } from '../orchestrator/run.ts';
import { listItems } from '../tools/list-items.ts';
import { justSay, type EarlierTurn, type Reply, type Request } from './request.ts';
import { itemFilterOf, namedTopic, scopeText } from './scope.ts';
import { meetingPointedAt, noSuchMeeting, thatMeeting } from './which-meeting.ts';

/** After these, "save it" means the answer. After a summary it means the meeting. */
const SAVED_ANSWERS: Intent[] = ['list_items', 'stats', 'compare', 'report', 'draft', 'search'];

const formatName = (format: string, words: Words): string =>
  ({ md: 'Markdown', docx: 'Word', clipboard: words.clipboard })[format] ?? format.toUpperCase();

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

/** An answer is Markdown or a table, whichever is nearer to what was asked for. */
function exportAnswer({ slots, words }: Request, { turn, meetingIds, focus }: EarlierTurn): Reply {
  const leaves = leavesOf(turn.blocks);
  const content = leaves.find((leaf) => leaf.type === 'markdown')?.markdown ?? turn.text;
  const offer = (format: string, action: Action): Reply => ({
    blocks: [say(words.exporting(words.lastAnswer, formatName(format, words)))],
    action,
    drawnFrom: meetingIds,
    focus,
  });
  if (slots.format === 'clipboard') return offer('clipboard', { type: 'copy', content });
  if (slots.format === 'csv' && leaves.flatMap(rowsIn).length > 0) return offer('csv', spreadsheet(leaves));
  return offer('md', { type: 'save', fileName: 'jiyao.md', content });
}

async function exportItems(request: Request, run: Run): Promise<Reply> {
  const { slots, words } = request;
  const filter = { ...itemFilterOf(request), topic: namedTopic(slots) };
  const view = viewOf(await run.call(listItems, filter), request);
  const scope = scopeText(request, filter);
  if (view.length === 0) return justSay(words.nothingFor(scope));
  return { blocks: [say(words.exporting(scope, 'CSV')), ...view], action: spreadsheet(leavesOf(view)) };
}

/** Prepares a file or a copy. Nothing is written until the user takes it. */
export async function prepareExport(request: Request, run: Run): Promise<Reply> {
  const { slots, words, earlier, question } = request;
  const { format = 'md', transcript = false } = slots;
  const last = earlier.find(({ turn }) => turn.intent !== 'export');
  const namesSomething =
    (slots.topic ??
      slots.period ??
      slots.meeting ??
      slots.kind ??
      slots.transcript ??
      meetingPointedAt(request)) ||
    /notes|minutes|纪要|笔记/.test(question);
  if (last && !namesSomething && SAVED_ANSWERS.includes(last.turn.intent)) return exportAnswer(request, last);
  if (slots.kind && (slots.format ?? 'csv') === 'csv') return exportItems(request, run);

  const meeting = await thatMeeting(request, run);
  if (!meeting) return noSuchMeeting(request, run);
  return {
    blocks: [say(words.exporting(meetingName(meeting, words), formatName(format, words)))],
    action: { type: 'export', meetingId: meeting.id, format, transcript },
    sources: [meetingSource(meeting.id, meeting)],
    focus: { meetingIds: [meeting.id] },
  };
}
