import type { Reach } from '../../shared/stretch.ts';
import { GIVEN } from './columns.ts';
import type { StoredItem } from './items.ts';
import type { Library } from './library.ts';
import { noteErasure } from './scrub.ts';

/** Removes lines and all that was made from them. Of the meeting's own text, what the user typed stays. */
export function cut(library: Library, meetingId: string, { lines, holds }: Reach): void {
  const { db, items, meetings, segments } = library;
  const run = (sql: string, rows: { id: number }[]): void =>
    void db.prepare(`${sql} WHERE id ${GIVEN}`).run(JSON.stringify(rows.map(({ id }) => id)));

  library.atomically(() => {
    run('DELETE FROM segments', lines);
    const left = new Set(segments.list(meetingId).map(({ id }) => id));
    const rulings = Map.groupBy(items.rulings(meetingId), ({ itemId }) => itemId);
    // An item's earlier wordings may come from lines that it no longer cites.
    const hasSafePast = ({ id }: StoredItem): boolean =>
      rulings.get(id)?.every(({ segmentId }) => left.has(segmentId)) ?? false;
    const all = items.all(meetingId);
    run(
      `UPDATE items SET history = '[]', gist = text`,
      all.filter((item) => item.history.length > 0 && !hasSafePast(item)),
    );
    run(
      'DELETE FROM items',
      all.filter(({ quotes }) => quotes.some(holds)),
    );
    db.prepare(
      `DELETE FROM speakers AS s WHERE meeting_id = ? AND NOT EXISTS (SELECT 1 FROM segments WHERE speaker_id = s.id)
        AND NOT EXISTS (SELECT 1 FROM evidence WHERE speaker_id = s.id)
        AND NOT EXISTS (SELECT 1 FROM items WHERE owner_id = s.id)`,
    ).run(meetingId);
    db.prepare('DELETE FROM turns WHERE id IN (SELECT turn_id FROM turn_meetings WHERE meeting_id = ?)').run(
      meetingId,
    );
    if (lines.length > 0) meetings.update(meetingId, { title: '', summary: '', topics: [] });
    noteErasure(db, meetingId);
  });
}
