import { z } from 'zod';
import { FoundItem } from '../../../shared/ask.ts';
import { ItemKind } from '../../../shared/item.ts';
import { findItems, itemFigures, ItemStatus, type ItemQuery } from '../../memory/item-finder.ts';
import { beginningOf, bestMatches, matcherOf, wordsOf } from '../text/topic.ts';
import { defineTool, Filter, scopeOf, type ToolContext } from './tool.ts';

const MAX_ITEMS = 500;

export const ItemFilter = Filter.extend({
  kinds: z.array(ItemKind).optional(),
  status: ItemStatus.optional().describe('which items'),
  dueFrom: z.iso.date().optional(),
  dueTo: z.iso.date().optional(),
  ids: z.array(z.number()).optional(),
});
export type ItemFilter = z.infer<typeof ItemFilter>;

export const itemQueryOf = (filter: ItemFilter, context: ToolContext): ItemQuery => ({
  ...filter,
  ...scopeOf(filter, context),
  today: context.today,
  stems: filter.topic ? wordsOf(filter.topic).map(beginningOf) : undefined,
});

export const itemLine = ({ kind, text, owner, due, done }: FoundItem): string =>
  `${done ? 'finished ' : ''}${kind}: ${text}${owner ? ` (${owner})` : ''}${due ? ` due ${due}` : ''}`;

export const listItems = defineTool({
  name: 'list_items',
  description: 'Lists the todos, decisions, requirements, risks and open questions in the notes.',
  example: 'which tasks are left',
  input: ItemFilter,
  output: z.object({
    shape: z.literal('items'),
    items: z.array(FoundItem),
    total: z.number(),
    /** The share of the topic's words that these items hold. */
    match: z.number(),
  }),
  run(filter, context) {
    const [{ db }, query] = [context.library, itemQueryOf(filter, context)];
    let items = findItems(db, query, MAX_ITEMS);
    let match = 1;
    if (filter.topic) {
      const share = matcherOf(filter.topic);
      const everywhere = ({ text, modules, source }: FoundItem): number =>
        share([text, ...modules, source.text, source.title].join(' '));
      items = bestMatches(items, everywhere);
      match = items[0] ? everywhere(items[0]) : 1;
    }
    const isCut = !filter.topic && items.length === MAX_ITEMS;
    const total = isCut ? itemFigures(db, query).reduce((sum, { count }) => sum + count, 0) : items.length;
    return { shape: 'items' as const, items, total, match };
  },
  summarize: ({ items }) => items.slice(0, 40).map(itemLine).join('\n'),
});
