import { z } from 'zod';
import { JiyaoError } from '../../shared/errors.ts';
import type { Events } from '../events.ts';
import { GIVEN } from './columns.ts';
import { write, type Database } from './database.ts';

const AUTOMATIC_LABEL = /^(?:Speaker|说话人) ?\d+$/;

/** Every column that names a person. */
const REFERENCES = [
  ['segments', 'speaker_id'],
  ['evidence', 'speaker_id'],
  ['items', 'owner_id'],
] as const;

/** The people of a meeting: those who spoke, and owners who were only named. */
export class Speakers {
  readonly #db: Database;
  readonly #events: Events;

  constructor(db: Database, events: Events) {
    this.#db = db;
    this.#events = events;
  }

  /** Adds the name if it is new. */
  idOf(meetingId: string, name: string | null): number | null {
    if (name === null) return null;
    const insert = 'INSERT INTO speakers (meeting_id, name) VALUES (?, ?)';
    return (
      this.#find(meetingId, name) ?? Number(this.#db.prepare(insert).run(meetingId, name).lastInsertRowid)
    );
  }

  /** Merges the two when `to` is already someone's name. */
  rename(meetingId: string, from: string, to: string): void {
    write(this.#db, () => {
      const [source, target] = [this.#find(meetingId, from), this.#find(meetingId, to)];
      if (source === undefined)
        throw new JiyaoError('no-speaker', `This meeting has no speaker called ${from}.`);
      if (target === undefined) {
        this.#db.prepare('UPDATE speakers SET name = ? WHERE id = ?').run(to, source);
      } else if (target !== source) {
        for (const [table, column] of REFERENCES) {
          this.#db.prepare(`UPDATE ${table} SET ${column} = ? WHERE ${column} = ?`).run(target, source);
        }
        this.#db.prepare('DELETE FROM speakers WHERE id = ?').run(source);
      }
    });
    this.#events.emit('meeting.reloaded', { meetingId });
  }

  /** A rename by the user. Only such a name is given to the same voice in later meetings. */
  identify(meetingId: string, from: string, to: string): void {
    const sql = 'UPDATE speakers SET named_by_user = ? WHERE meeting_id = ? AND name = ?';
    write(this.#db, () => {
      this.rename(meetingId, from, to);
      this.#db.prepare(sql).run(Number(!AUTOMATIC_LABEL.test(to)), meetingId, to);
    });
  }

  /** Gives lines, their quotes and items to a person, which undoes a merge. */
  assign(
    meetingId: string,
    { segmentIds, itemIds }: Record<'segmentIds' | 'itemIds', number[]>,
    name: string,
  ): void {
    write(this.#db, () => {
      const values = [this.idOf(meetingId, name), meetingId];
      const run = (sql: string, ids: number[]): void =>
        void this.#db.prepare(sql).run(...values, JSON.stringify(ids));
      const given = `meeting_id = ? AND id ${GIVEN}`;
      run(`UPDATE segments SET speaker_id = ? WHERE ${given}`, segmentIds);
      run(
        `UPDATE evidence SET speaker_id = ? WHERE segment_id IN (SELECT id FROM segments WHERE ${given})`,
        segmentIds,
      );
      run(`UPDATE items SET owner_id = ? WHERE ${given}`, itemIds);
    });
    this.#events.emit('meeting.reloaded', { meetingId });
  }

  #find(meetingId: string, name: string): number | undefined {
    const sql = 'SELECT id FROM speakers WHERE meeting_id = ? AND name = ?';
    return z.number().optional().parse(this.#db.prepare(sql).pluck().get(meetingId, name));
  }
}
