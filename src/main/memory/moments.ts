import { z } from 'zod';
import { meetingSource, type Source } from '../../shared/ask.ts';
import type { Database } from './database.ts';
import { ATTENDED, IN_SCOPE, inList, scopeValues, type Scope } from './scope.ts';
import { anyOf, type Term } from './search-text.ts';

/** Where words were said, for a question. The layout of the index's row ids is in migration 003. */

/** A word in more lines than this is as common as any other. */
export const COMMON = 2000;
/** How many lines after one count as the replies to it. */
export const REPLY_LINES = 2;

export const Order = z.enum(['newest', 'oldest']);
export type Order = z.infer<typeof Order>;
const DIRECTION = { newest: 'DESC', oldest: 'ASC' };

const IndexedMeeting = z.object({ key: z.number(), id: z.string(), title: z.string() });
export type IndexedMeeting = z.infer<typeof IndexedMeeting>;

/** A meeting's key, and a piece of its text. Lines that follow each other have rows that do. */
const Place = z.tuple([z.number(), z.number()]);
export type Place = z.infer<typeof Place>;

const Header = z.object({ title: z.string(), date: z.string(), notes: z.string() });
const Lines = z.tuple([z.number(), z.number().nullable(), z.string().nullable(), z.string()]).array();

const MATCHES = `search MATCH @expression AND search.rowid BETWEEN @first << 31 AND (@last << 31) + 0x7fffffff`;

function rangeOf(meetings: IndexedMeeting[]): { first: number; last: number } {
  const ends = [meetings[0]!.key, meetings.at(-1)!.key];
  return { first: Math.min(...ends), last: Math.max(...ends) };
}

export function indexedMeetings(db: Database, scope: Scope, order: Order): IndexedMeeting[] {
  const sql = `
    SELECT key, id, title FROM search_keys JOIN meetings m ON id = meeting_id
    WHERE ${IN_SCOPE} AND ${ATTENDED} ORDER BY key ${DIRECTION[order]}`;
  return IndexedMeeting.array().parse(db.prepare(sql).all(scopeValues(scope)));
}

/** The first COMMON places of a term, from the first of `meetings` to the last. */
export function placesOf(db: Database, term: Term, meetings: IndexedMeeting[], order: Order): Place[] {
  if (term.length === 0 || meetings.length === 0) return [];
  const sql = `
    SELECT rowid >> 31, rowid & 0x7fffffff FROM search WHERE ${MATCHES}
    ORDER BY rowid ${DIRECTION[order]} LIMIT ${COMMON}`;
  const values = { ...rangeOf(meetings), expression: anyOf(term) };
  return Place.array().parse(db.prepare(sql).raw().all(values));
}

/** The keys of the first meetings with a line that holds all of the terms, and that one of `names` said or answered. */
export function meetingsSaying(
  db: Database,
  terms: Term[],
  meetings: IndexedMeeting[],
  scope: Scope,
  order: Order,
): Set<number> {
  if (terms.length === 0 || meetings.length === 0) return new Set();
  const sql = `
    SELECT search.rowid >> 31
    FROM search CROSS JOIN segments s ON s.id = search.rowid & 0x1fffffff CROSS JOIN meetings m ON m.id = s.meeting_id
    WHERE ${MATCHES} AND (search.rowid >> 29) & 3 = 2 AND ${IN_SCOPE}
      AND (@names IS NULL OR EXISTS (SELECT 1 FROM segments r JOIN speakers p ON p.id = r.speaker_id
        WHERE r.id BETWEEN s.id AND s.id + ${REPLY_LINES} AND ${inList('p.name', '@names')}))
    ORDER BY search.rowid ${DIRECTION[order]} LIMIT 40`;
  const values = { ...scopeValues(scope), ...rangeOf(meetings), expression: terms.map(anyOf).join(' AND ') };
  return new Set(z.number().array().parse(db.prepare(sql).pluck().all(values)));
}

const headerOf = (db: Database, meetingId: string): z.infer<typeof Header> =>
  Header.parse(
    db.prepare('SELECT title, date, user_notes AS notes FROM meetings WHERE id = ?').get(meetingId),
  );

/** A meeting's transcript, in order. */
export function linesOf(db: Database, meetingId: string): Source[] {
  const { title, date } = headerOf(db, meetingId);
  const sql = `
    SELECT s.id, start_ms, name, text FROM segments s LEFT JOIN speakers p ON p.id = speaker_id
    WHERE s.meeting_id = ? ORDER BY position, s.id`;
  const rows = Lines.parse(db.prepare(sql).raw().all(meetingId));
  return rows.map(([segmentId, startMs, speaker, text]) => ({
    meetingId,
    title,
    date,
    segmentId,
    startMs,
    speaker,
    text,
  }));
}

/** The lines that the user typed in a meeting's notes. */
export function typedNotesOf(db: Database, meetingId: string): Source[] {
  const header = headerOf(db, meetingId);
  const lines = header.notes.split('\n').filter((line) => line.trim());
  return lines.map((text) => ({ ...meetingSource(meetingId, header), text }));
}
