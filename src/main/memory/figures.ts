import { z } from 'zod';
import { MeetingHeader } from '../../shared/meeting.ts';
import { jsonColumn } from './columns.ts';
import type { Database } from './database.ts';
import { ATTENDED, IN_SCOPE, scopeValues, type Scope } from './scope.ts';

export const MeetingBrief = MeetingHeader.pick({
  id: true,
  title: true,
  date: true,
  startedAt: true,
  durationMs: true,
  tags: true,
});
export type MeetingBrief = z.infer<typeof MeetingBrief>;
const BriefRows = MeetingBrief.extend({ tags: jsonColumn(MeetingBrief.shape.tags) }).array();

/** Newest first. With `names`, only meetings in which one of them spoke. */
export function meetingBriefs(db: Database, scope: Scope): MeetingBrief[] {
  const sql = `
    SELECT id, title, date, started_at AS startedAt, duration_ms AS durationMs, tags FROM meetings m
    WHERE ${IN_SCOPE} AND ${ATTENDED} ORDER BY date DESC, started_at DESC, rowid DESC`;
  return BriefRows.parse(db.prepare(sql).all(scopeValues(scope)));
}

/** The meetings in which most of this one's speakers spoke too. */
export function withSamePeople(db: Database, meetingId: string): string[] {
  const sql = `
    WITH people AS (SELECT name FROM speakers WHERE meeting_id = ? AND talk_characters > 0)
    SELECT meeting_id FROM speakers WHERE name IN people AND talk_characters > 0
    GROUP BY 1 HAVING 2 * count(*) > (SELECT max(2, count(*)) FROM people)`;
  return z.array(z.string()).parse(db.prepare(sql).pluck().all(meetingId));
}

/** Everyone who spoke or was given something to do. */
export function allPeople(db: Database): string[] {
  const sql =
    'SELECT DISTINCT name FROM speakers JOIN meetings m ON m.id = meeting_id WHERE deleted_at IS NULL';
  return z.array(z.string()).parse(db.prepare(sql).pluck().all());
}

export const MeetingFigures = z.object({
  key: z.string(),
  count: z.number(),
  totalMs: z.number(),
  averageMs: z.number(),
});
export type MeetingFigures = z.infer<typeof MeetingFigures>;

const GROUPS = {
  all: `''`,
  week: `date(m.date, '-6 days', 'weekday 1')`,
  month: `strftime('%Y-%m', m.date)`,
  /** Monday is 1. */
  weekday: `strftime('%u', m.date)`,
};

export function meetingFigures(db: Database, scope: Scope, by: keyof typeof GROUPS): MeetingFigures[] {
  const sql = `
    SELECT ${GROUPS[by]} AS key, count(*) AS count, total(duration_ms) AS totalMs, coalesce(avg(duration_ms), 0) AS averageMs
    FROM meetings m WHERE ${IN_SCOPE} AND ${ATTENDED} GROUP BY 1 ORDER BY 1`;
  return MeetingFigures.array().parse(db.prepare(sql).all(scopeValues(scope)));
}

export const TalkFigures = z.object({
  name: z.string(),
  talkMs: z.number(),
  share: z.number(),
  meetings: z.number(),
});

/** The most talkative first. Where a transcript has no times, shares are of the text. */
export function talkFigures(db: Database, scope: Scope): z.infer<typeof TalkFigures>[] {
  const sql = `
    WITH talk AS (
      SELECT name, total(talk_ms) AS talkMs, total(talk_characters) AS characters, count(*) AS meetings, min(talk_ms) AS least
      FROM speakers JOIN meetings m ON m.id = meeting_id WHERE ${IN_SCOPE} AND talk_characters > 0 GROUP BY name)
    SELECT name, talkMs, meetings,
      iif(min(least) OVER () > 0, talkMs / total(talkMs) OVER (), characters / total(characters) OVER ()) AS share
    FROM talk ORDER BY share DESC`;
  return TalkFigures.array().parse(db.prepare(sql).all(scopeValues(scope)));
}
