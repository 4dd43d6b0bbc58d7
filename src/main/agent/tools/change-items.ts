import { z } from 'zod';
import { ItemContent } from '../../../shared/item.ts';
import { JiyaoError } from '../../../shared/errors.ts';
import { defineTool, type ToolContext } from './tool.ts';

const Fields = ItemContent.pick({ text: true, owner: true, due: true, done: true }).partial();

export const Edit = z.object({
  meetingId: z.string(),
  /** Null adds a todo. */
  itemId: z.number().nullable(),
  verb: z.enum(['edit', 'remove', 'restore']),
  fields: Fields,
});
export type Edit = z.infer<typeof Edit>;

const BLANK = {
  kind: 'todo' as const,
  text: '',
  owner: null,
  due: null,
  done: false,
  acceptanceCriteria: [],
  modules: [],
};

const OPPOSITE = { edit: 'edit', remove: 'restore', restore: 'remove' } as const;

/** The edit that undoes this one, from the item as it is now. */
function opposite({ library }: ToolContext, edit: Edit): Edit {
  const before = library.items.all(edit.meetingId).find(({ id }) => id === edit.itemId);
  if (!before) throw new JiyaoError('no-item', 'That item is no longer in the notes.');
  const earlier = Object.entries(before).filter(
    ([field]) => edit.fields[field as keyof Edit['fields']] !== undefined,
  );
  return { ...edit, verb: OPPOSITE[edit.verb], fields: Object.fromEntries(earlier) };
}

export const changeItems = defineTool({
  name: 'change_items',
  description: 'Ticks, reassigns, reschedules, rewords, adds or deletes items.',
  access: 'changes',
  input: z.object({ edits: z.array(Edit) }),
  output: z.object({ undo: z.array(Edit) }),
  async run({ edits }, context) {
    // Nothing changes unless every item is still there.
    const undo = edits.filter(({ itemId }) => itemId !== null).map((edit) => opposite(context, edit));
    const { itemCommands: commands } = context;
    await Promise.all(
      edits.map(async ({ meetingId, itemId, verb, fields }) => {
        if (itemId !== null) {
          const command = (
            { edit: 'items.update', remove: 'items.delete', restore: 'items.restore' } as const
          )[verb];
          return commands[command]({ meetingId, itemId, change: fields });
        }
        const { id } = await commands['items.add']({
          meetingId,
          content: { ...BLANK, ...fields },
          evidence: [],
        });
        undo.push({ meetingId, itemId: id, verb: 'remove', fields: {} });
      }),
    );
    return { undo };
  },
  summarize: ({ undo }) => `${undo.length} items changed`,
});
