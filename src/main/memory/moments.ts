import { z } from 'zod';
import { Source } from '../../shared/ask.ts';
import type { Database } from './database.ts';
import { IN_SCOPE, inList, scopeValues, type Scope } from './scope.ts';
import { anyOf, type Term } from './search-text.ts';

/** Lines of transcripts, for a question. The layout of the index's row ids is in migration 003. */

/** A word in more lines than this is as common as any other. */
export const COMMON = 2000;
/** How many lines after one count as the replies to it. */
export const REPLY_LINES = 2;

const LINES = `
  SELECT m.id AS meetingId, m.title, m.date, s.id AS segmentId, start_ms AS startMs, name AS speaker, s.text
  FROM segments s JOIN meetings m ON m.id = s.meeting_id LEFT JOIN speakers p ON p.id = s.speaker_id`;
const Ids = z.array(z.number());

/** In how many pieces of text a word occurs, up to COMMON. */
export function frequencyOf(db: Database, term: Term): number {
  const sql = `SELECT count(*) FROM (SELECT 1 FROM search WHERE search MATCH ? LIMIT ${COMMON})`;
  return z.number().parse(db.prepare(sql).pluck().get(anyOf(term)));
}

/** For each set of words, the newest or oldest lines that hold them all and that one of `names` said or answered. */
export function linesWith(db: Database, sets: Term[][], scope: Scope, order: 'ASC' | 'DESC'): number[] {
  const values = scopeValues(scope);
  const keys = `SELECT min(key) AS first, max(key) AS last FROM search_keys JOIN meetings m ON id = meeting_id WHERE ${IN_SCOPE}`;
  const range = z
    .object({ first: z.number().nullable(), last: z.number().nullable() })
    .parse(db.prepare(keys).get(values));
  if (range.first === null) return [];
  const lines = db.prepare(`
    SELECT s.id FROM search CROSS JOIN segments s ON s.id = search.rowid & 0x1fffffff CROSS JOIN meetings m ON m.id = s.meeting_id
    WHERE search MATCH @expression AND search.rowid BETWEEN @first << 31 AND (@last << 31) + 0x7fffffff
      AND (search.rowid >> 29) & 3 = 2 AND ${IN_SCOPE}
      AND (@names IS NULL OR EXISTS (SELECT 1 FROM segments r JOIN speakers p ON p.id = r.speaker_id
        WHERE r.id BETWEEN s.id AND s.id + ${REPLY_LINES} AND ${inList('p.name', '@names')}))
    ORDER BY search.rowid ${order} LIMIT 40`);
  const found = sets.flatMap((terms) =>
    Ids.parse(lines.pluck().all({ ...values, ...range, expression: terms.map(anyOf).join(' AND ') })),
  );
  return [...new Set(found)];
}

export function linesById(db: Database, ids: number[]): Source[] {
  const sql = `${LINES} WHERE s.id IN (SELECT value FROM json_each(?))`;
  return Source.array().parse(db.prepare(sql).all(JSON.stringify(ids)));
}

/** The last lines of a meeting, or the last that one of `names` said in it. */
export function lastLines(db: Database, meetingId: string, count: number, names?: string[]): Source[] {
  const sql = `${LINES} WHERE s.meeting_id = @meetingId AND ${inList('p.name', '@names')} ORDER BY position DESC, s.id DESC LIMIT @count`;
  return Source.array()
    .parse(db.prepare(sql).all({ ...scopeValues({ names }), meetingId, count }))
    .reverse();
}
