import type { Choice, FoundItem } from '../../../shared/ask.ts';
import { itemTable, meetingName, say } from '../compose/blocks.ts';
import type { Change } from '../intent/changes.ts';
import { ME } from '../intent/people.ts';
import { dayAfter } from '../intent/periods.ts';
import type { Run } from '../orchestrator/run.ts';
import { bestMatches, matcherOf } from '../text/topic.ts';
import { changeItems, type Edit } from '../tools/change-items.ts';
import { listItems } from '../tools/list-items.ts';
import { idsOf, itemsPointedAt, justSay, type Reply, type Request } from './request.ts';
import { filterOf } from './scope.ts';
import { firstMeeting, noSuchMeeting } from './which-meeting.ts';

/** One item that plainly fits a plain wish is changed at once, with an undo. Anything else is previewed. */
const AT_ONCE_CONFIDENCE = 0.85;
const MAX_ROW_CHOICES = 5;

const choice = (text: string): Choice => ({ label: text, text, intent: 'update_item' });

function describe({ done, owner, due, laterByDays, text, verb }: Change, { words }: Request): string {
  const { edit, columns, colon } = words;
  return [
    verb && edit[verb],
    done !== undefined && (done ? edit.done : edit.reopened),
    text && `“${text}”`,
    owner && columns.owner + colon + owner,
    due !== undefined && (due ? columns.due + colon + due : edit.noDate),
    laterByDays && edit.later(laterByDays),
  ]
    .filter(Boolean)
    .join(words.comma);
}

function editOf({ verb, laterByDays, ...fields }: Change, item: FoundItem, today: string): Edit {
  const due = laterByDays ? dayAfter(item.due ?? today, laterByDays) : fields.due;
  return {
    meetingId: item.source.meetingId,
    itemId: item.id,
    verb: verb === 'remove' ? verb : 'edit',
    fields: { ...fields, due },
  };
}

const preview = ({ words }: Request, pending: Edit[], description: string, items: FoundItem[]): Reply => ({
  blocks: [say(words.edit.preview(description)), ...(items.length > 0 ? [itemTable(items, words)] : [])],
  choices: [choice(words.edit.yes), choice(words.edit.no)],
  focus: { pending, itemIds: idsOf(items) },
  drawnFrom: pending.map(({ meetingId }) => meetingId),
});

/** Makes the edits, and shows the items as they are now. */
export async function carryOut({ words }: Request, run: Run, edits: Edit[], message: string): Promise<Reply> {
  const changed = await run.call(changeItems, { edits });
  const { items } = await run.call(listItems, { ids: changed.undo.map(({ itemId }) => itemId!) });
  return {
    blocks: [say(message), ...(items.length > 0 ? [itemTable(items, words)] : [])],
    choices: [choice(words.edit.undo)],
    focus: { itemIds: idsOf(items), undo: changed.undo },
    drawnFrom: edits.map(({ meetingId }) => meetingId),
  };
}

export async function undo(request: Request, run: Run): Promise<Reply> {
  const { words, earlier } = request;
  const edits = earlier.find(({ focus }) => focus.undo)?.focus.undo ?? [];
  if (edits.length === 0) return justSay(words.edit.nothingToUndo);
  const reply = await carryOut(request, run, edits, words.edit.undone);
  return { ...reply, choices: [], focus: { ...reply.focus, undo: [] } };
}

async function add(request: Request, run: Run, change: Change): Promise<Reply> {
  const { text, owner, due } = change;
  const meeting = await firstMeeting(request, run, { person: owner }, {});
  if (!meeting) return noSuchMeeting(request, run);
  const edit: Edit = { meetingId: meeting.id, itemId: null, verb: 'edit', fields: { text, owner, due } };
  const description = describe(change, request) + request.words.comma + meetingName(meeting, request.words);
  return preview(request, [edit], description, []);
}

/** The items that a change may be meant for. It is `isPlain` if they were pointed at, or hold all of its words. */
async function targetsOf(
  request: Request,
  run: Run,
  { verb, done, text }: Change,
): Promise<{ items: FoundItem[]; isPlain: boolean }> {
  const { topic, person, rows, kind } = request.slots;
  if (rows?.length || (!topic && !person))
    return { ...(await run.call(listItems, { ids: itemsPointedAt(request) })), isPlain: true };
  const { items } = await run.call(listItems, {
    ...filterOf(request),
    kinds: kind ?? (verb === 'remove' || text ? undefined : ['todo']),
    status: done === undefined ? undefined : done ? 'open' : 'done',
  });
  const share = matcherOf(topic ?? '');
  const worded = bestMatches(items, (item) => share(item.text));
  return worded[0] ? { items: worded, isPlain: share(worded[0].text) === 1 } : { items, isPlain: false };
}

/** The change comes from the user's own words alone. Text from the library only helps to find the item. */
export async function update(request: Request, run: Run): Promise<Reply> {
  const { slots, words, today, myName, earlier } = request;
  if (!slots.change) return justSay(words.edit.what);
  const { owner, verb } = slots.change;
  const change = { ...slots.change, owner: owner === ME ? myName || undefined : owner };
  if (verb === 'add') return add(request, run, change);
  if (owner === ME && !myName) return justSay(words.edit.noName);

  const { items, isPlain } = await targetsOf(request, run, change);
  if (items.length === 0) return justSay(words.edit.noItem);
  if (items.length > 1 && !slots.rows) {
    const rows = items.slice(0, MAX_ROW_CHOICES).map((_, row) => choice(words.edit.row(row + 1)));
    return {
      blocks: [say(words.edit.which), itemTable(items, words)],
      choices: [...rows, choice(words.edit.all)],
      focus: { itemIds: idsOf(items) },
    };
  }

  const edits = items.map((item) => editOf(change, item, today));
  const isRow = Boolean(slots.rows?.length);
  const isSure = isPlain && request.confidence >= AT_ONCE_CONFIDENCE && (isRow || !request.follows);
  if (!isSure || items.length > 1 || verb === 'remove')
    return preview(request, edits, describe(change, request), items);
  const reply = await carryOut(request, run, edits, words.edit.made(describe(change, request)));
  // "And the third" goes on counting in the same list.
  return isRow ? { ...reply, focus: { ...reply.focus, itemIds: earlier[0]?.focus.itemIds } } : reply;
}
