import { z } from 'zod';
import { FoundItem, Source } from '../../shared/ask.ts';
import type { ItemKind } from '../../shared/item.ts';
import { booleanColumn, jsonColumn } from './columns.ts';
import type { Database } from './database.ts';
import { IN_SCOPE, inList, listValue, scopeValues, type Scope } from './scope.ts';

export const ItemStatus = z.enum(['open', 'done', 'overdue', 'unassigned', 'any']);

export interface ItemQuery extends Scope {
  today: string;
  kinds?: ItemKind[] | undefined;
  status?: z.infer<typeof ItemStatus> | undefined;
  dueFrom?: string | undefined;
  dueTo?: string | undefined;
  ids?: number[] | undefined;
  /** One of these occurs in the item, the words behind it or its meeting's title. */
  stems?: string[] | undefined;
}

const STATUS = {
  open: 'NOT done',
  done: 'done',
  overdue: 'NOT done AND due < @today',
  unassigned: 'NOT done AND owner_id IS NULL',
  any: 'TRUE',
};

const Rows = FoundItem.extend({
  done: booleanColumn,
  acceptanceCriteria: jsonColumn(FoundItem.shape.acceptanceCriteria),
  modules: jsonColumn(FoundItem.shape.modules),
  source: jsonColumn(Source),
}).array();

export const ItemFigures = z.object({ owner: z.string().nullable(), count: z.number(), done: z.number() });

/** An item with no owner belongs to whoever raised it, unless it is a todo. */
const RAISED_BY = `kind <> 'todo' AND EXISTS (
  SELECT 1 FROM evidence e JOIN speakers s ON s.id = e.speaker_id
  WHERE item_id = i.id AND rank = 0 AND ${inList('s.name', '@names')})`;

function matching({ status = 'any', stems, dueFrom, dueTo }: ItemQuery): string {
  const mentions = stems?.map(
    (_, at) => `i.text LIKE @stem${at} OR gist LIKE @stem${at} OR m.title LIKE @stem${at}`,
  );
  return `
    FROM items i JOIN meetings m ON m.id = i.meeting_id LEFT JOIN speakers o ON o.id = owner_id
    WHERE status = 'current' AND ${STATUS[status]} AND ${inList('kind', '@kinds')} AND ${inList('i.id', '@ids')}
      AND ${IN_SCOPE} AND (${inList('o.name', '@names')} OR ${RAISED_BY})
      ${dueFrom ? 'AND due >= @dueFrom' : ''} ${dueTo ? 'AND due <= @dueTo' : ''}
      ${mentions?.length ? `AND (${mentions.join(' OR ')})` : ''}`;
}

const valuesOf = (query: ItemQuery): Record<string, unknown> => ({
  ...query,
  ...scopeValues(query),
  kinds: listValue(query.kinds),
  ids: listValue(query.ids),
  ...Object.fromEntries((query.stems ?? []).map((stem, at) => [`stem${at}`, `%${stem}%`])),
});

const ORDER = `kind <> 'todo', kind, done, due IS NULL, due, m.date DESC, i.id`;

/** Todos first, the soonest due at the top; the rest newest first. */
export function findItems(db: Database, query: ItemQuery, limit: number): FoundItem[] {
  const sql = `
    SELECT i.id, kind, i.text, o.name AS owner, due, done, acceptance_criteria AS acceptanceCriteria, modules, confidence,
      json_object('meetingId', m.id, 'title', m.title, 'date', m.date, 'segmentId', e.segment_id, 'startMs', e.start_ms,
        'speaker', s.name, 'text', coalesce(e.text, i.text)) AS source
    FROM items i JOIN meetings m ON m.id = i.meeting_id LEFT JOIN speakers o ON o.id = owner_id
      LEFT JOIN evidence e ON e.item_id = i.id AND rank = 0 LEFT JOIN speakers s ON s.id = e.speaker_id
    WHERE i.id IN (SELECT i.id ${matching(query)} ORDER BY ${ORDER} LIMIT @limit) ORDER BY ${ORDER}`;
  return Rows.parse(db.prepare(sql).all({ ...valuesOf(query), limit }));
}

/** For each owner, the busiest first. */
export function itemFigures(db: Database, query: ItemQuery): z.infer<typeof ItemFigures>[] {
  const sql = `SELECT o.name AS owner, count(*) AS count, sum(done) AS done ${matching(query)} GROUP BY 1 ORDER BY 2 DESC`;
  return ItemFigures.array().parse(db.prepare(sql).all(valuesOf(query)));
}
