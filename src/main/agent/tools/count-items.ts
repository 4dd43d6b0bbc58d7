import { z } from 'zod';
import { ItemFigures, itemFigures } from '../../memory/item-finder.ts';
import { ItemFilter, itemQueryOf } from './list-items.ts';
import { defineTool } from './tool.ts';

export const countItems = defineTool({
  name: 'count_items',
  description: 'Counts todos and other items, and how many are done, for each owner.',
  example: 'how many tasks has each person finished',
  input: ItemFilter,
  output: z.object({ shape: z.literal('itemFigures'), owners: z.array(ItemFigures) }),
  run: (filter, context) => ({
    shape: 'itemFigures' as const,
    owners: itemFigures(context.library.db, itemQueryOf(filter, context)),
  }),
  summarize: ({ owners }) =>
    owners.map(({ owner, count, done }) => `${owner ?? 'no owner'}: ${count}, ${done} done`).join('\n'),
});
