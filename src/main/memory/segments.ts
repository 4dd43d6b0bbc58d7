import { JiyaoError } from '../../shared/errors.ts';
import { Segment, type Channel, type Spoken } from '../../shared/meeting.ts';
import type { Events } from '../events.ts';
import { booleanColumn, GIVEN } from './columns.ts';
import { write, type Database } from './database.ts';
import type { Speakers } from './speakers.ts';

const Rows = Segment.extend({ edited: booleanColumn }).array();

type NewSegment = Spoken & { channel?: Channel | null; edited?: boolean };

export class Segments {
  readonly #db: Database;
  readonly #events: Events;
  readonly #speakers: Speakers;

  constructor(db: Database, events: Events, speakers: Speakers) {
    this.#db = db;
    this.#events = events;
    this.#speakers = speakers;
  }

  /** In spoken order. With `afterId`, only those stored since that segment. */
  list(meetingId: string, afterId = 0): Segment[] {
    return this.#select('s.meeting_id = ? AND s.id > ?', meetingId, afterId);
  }

  get(meetingId: string, id: number): Segment {
    const [segment] = this.#select('s.meeting_id = ? AND s.id = ?', meetingId, id);
    if (!segment) throw new JiyaoError('no-segment', 'That line is no longer in the transcript.');
    return segment;
  }

  add(meetingId: string, lines: NewSegment[]): Segment[] {
    const insert = this.#db.prepare(`
      INSERT INTO segments (meeting_id, position, start_ms, end_ms, channel, speaker_id, text, edited)
      VALUES (?, ?, ?, ?, ?, ?, ?, ?)`);
    let position = 0;
    const segments = write(this.#db, () =>
      lines.map(({ startMs, endMs, speaker, text, channel = null, edited = false }): Segment => {
        position = startMs ?? position;
        const speakerId = this.#speakers.idOf(meetingId, speaker);
        const row = insert.run(meetingId, position, startMs, endMs, channel, speakerId, text, Number(edited));
        return { id: Number(row.lastInsertRowid), startMs, endMs, speaker, text, channel, edited };
      }),
    );
    if (segments.length > 0) this.#events.emit('segments.changed', { meetingId, segments });
    return segments;
  }

  edit(meetingId: string, id: number, text: string): Segment {
    const sql = 'UPDATE segments SET text = ?, edited = 1 WHERE meeting_id = ? AND id = ?';
    write(this.#db, () => this.#db.prepare(sql).run(text, meetingId, id));
    const segment = this.get(meetingId, id);
    this.#events.emit('segments.changed', { meetingId, segments: [segment] });
    return segment;
  }

  setSpeaker(meetingId: string, ids: number[], speaker: string | null): void {
    const sql = `UPDATE segments SET speaker_id = ? WHERE id ${GIVEN}`;
    write(this.#db, () =>
      this.#db.prepare(sql).run(this.#speakers.idOf(meetingId, speaker), JSON.stringify(ids)),
    );
    this.#events.emit('meeting.reloaded', { meetingId });
  }

  removeUnedited(meetingId: string): void {
    this.#db.prepare('DELETE FROM segments WHERE meeting_id = ? AND NOT edited').run(meetingId);
  }

  #select(condition: string, ...values: unknown[]): Segment[] {
    const sql = `
      SELECT s.id, start_ms AS startMs, end_ms AS endMs, name AS speaker, text, channel, edited
      FROM segments s LEFT JOIN speakers ON speakers.id = speaker_id
      WHERE ${condition} ORDER BY position, s.id`;
    return Rows.parse(this.#db.prepare(sql).all(...values));
  }
}
