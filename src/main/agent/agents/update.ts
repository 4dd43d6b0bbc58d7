import type { Choice, FoundItem } from '../../../shared/ask.ts';
import { itemTable, meetingName, say } from '../compose/blocks.ts';
import type { Change } from '../intent/changes.ts';
import { ME } from '../intent/people.ts';
import { dayAfter } from '../intent/periods.ts';
import { branch, call, sequence } from '../plan.ts';
import { changeItems, type Edit } from '../tools/change-items.ts';
import { listItems } from '../tools/list-items.ts';
import { bestMatches, matcherOf } from '../topic.ts';
import { filterOf, justSay, rowsOf, type Job, type Reply, type Request } from './job.ts';
import { whichMeeting } from './which-meeting.ts';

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

const preview = (pending: Edit[], text: string, { words }: Request): Reply => ({
  blocks: [say(words.edit.preview(text))],
  choices: [choice(words.edit.yes), choice(words.edit.no)],
  focus: { pending },
  drawnFrom: pending.map(({ meetingId }) => meetingId),
});

function add({ text, owner, due }: Change, description: string, request: Request): Job {
  const [theirs, any] = [whichMeeting(request, { person: owner }), whichMeeting(request, {})];
  return {
    plan: sequence(
      theirs.plan,
      branch(() => !theirs.found()[0], any.plan),
    ),
    reply() {
      const [host] = [...theirs.found(), ...any.found()];
      return host
        ? preview(
            [{ meetingId: host.id, itemId: null, verb: 'edit', fields: { text, owner, due } }],
            description + request.words.comma + meetingName(host, request.words),
            request,
          )
        : any.notFound();
    },
  };
}

/** Carries out edits that an earlier turn holds: a preview that was confirmed, or an undo. */
export function settle({ words }: Request, edits: Edit[], answer: 'confirm' | 'undo' | 'decline'): Job {
  if (answer === 'decline') return justSay(words.edit.declined);
  if (edits.length === 0) return justSay(words.edit.nothingToUndo);
  const changed = call(changeItems, () => ({ edits }));
  const items = call(listItems, () => ({ ids: changed.result!.data.undo.map(({ itemId }) => itemId!) }));
  return {
    plan: sequence(changed, items),
    reply() {
      const now = items.result!.data.items;
      return {
        blocks: [
          say(answer === 'undo' ? words.edit.undone : words.edit.confirmed),
          ...(now.length > 0 ? [itemTable(now, words)] : []),
        ],
        choices: answer === 'undo' ? [] : [choice(words.edit.undo)],
        focus: { itemIds: now.map(({ id }) => id), undo: answer === 'undo' ? [] : changed.result!.data.undo },
        drawnFrom: edits.map(({ meetingId }) => meetingId),
      };
    },
  };
}

/** The change comes from the user's own words alone. Text from the library only helps to find the item. */
export function update(request: Request): Job {
  const { slots, words, today, myName } = request;
  if (!slots.change) return justSay(words.edit.what);
  const { owner, verb, done } = slots.change;
  if (owner === ME && !myName && verb !== 'add') return justSay(words.edit.noName);
  const change = { ...slots.change, owner: owner === ME ? myName || undefined : owner };
  const description = describe(change, request);
  if (verb === 'add') return add(change, description, request);

  const isRow = Boolean(slots.rows?.length);
  const topic = isRow ? undefined : slots.topic;
  const isPointing = isRow || (!topic && !slots.person);
  const status = done === undefined ? undefined : done ? ('open' as const) : ('done' as const);
  const kinds = verb === 'remove' || change.text ? slots.kind : (slots.kind ?? ['todo' as const]);
  const listed = call(listItems, () =>
    isPointing ? { ids: rowsOf(request) } : { ...filterOf(request), topic, kinds, status },
  );
  const share = matcherOf(topic ?? '');
  function targets(): FoundItem[] {
    const { items } = listed.result!.data;
    const worded = topic ? bestMatches(items, ({ text }) => share(text)) : [];
    return worded.length > 0 ? worded : items;
  }
  const edits = (): Edit[] => targets().map((item) => editOf(change, item, today));
  const isPlain = (): boolean =>
    targets().length === 1 &&
    request.confidence >= AT_ONCE_CONFIDENCE &&
    verb !== 'remove' &&
    (!request.follows || isRow) &&
    (isPointing || share(targets()[0]!.text) === 1);
  const changed = call(changeItems, () => ({ edits: edits() }));
  const after = call(listItems, () => ({ ids: [targets()[0]!.id] }));

  return {
    plan: sequence(listed, branch(isPlain, sequence(changed, after))),
    reply() {
      const items = after.result?.data.items ?? targets();
      if (items.length === 0) return { blocks: [say(words.edit.noItem)] };
      const table = itemTable(items, words);
      const itemIds = items.map(({ id }) => id);
      if (changed.result) {
        // "And the third" goes on counting in the same list.
        const focus = {
          itemIds: isRow ? request.earlier[0]?.focus.itemIds : itemIds,
          undo: changed.result.data.undo,
        };
        return {
          blocks: [say(words.edit.made(description)), table],
          choices: [choice(words.edit.undo)],
          focus,
        };
      }
      if (items.length > 1 && !slots.rows) {
        const rows = items.slice(0, MAX_ROW_CHOICES).map((_, row) => choice(words.edit.row(row + 1)));
        return {
          blocks: [say(words.edit.which), table],
          choices: [...rows, choice(words.edit.all)],
          focus: { itemIds },
        };
      }
      const asked = preview(edits(), description, request);
      return { ...asked, blocks: [...asked.blocks, table], focus: { ...asked.focus, itemIds } };
    },
  };
}
