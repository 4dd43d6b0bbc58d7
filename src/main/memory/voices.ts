import { z } from 'zod';
import { Channel } from '../../shared/meeting.ts';
import { write, type Database } from './database.ts';
import { noteErasure } from './scrub.ts';

const Rows = z.array(
  z.object({
    name: z.string(),
    channel: Channel.nullable(),
    embedding: z
      .instanceof(Uint8Array)
      .transform((bytes): Float32Array => new Float32Array(Uint8Array.from(bytes).buffer)),
  }),
);
export type Voice = z.infer<typeof Rows>[number];

const SELECT =
  'SELECT name, voice_channel AS channel, voice AS embedding FROM speakers WHERE voice IS NOT NULL';
const FINISHED = `meeting_id IN (SELECT id FROM meetings WHERE state = 'ready')`;

/** What speakers sound like. A voice belongs to its meeting, and is erased with it. */
export class Voices {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  of(meetingId: string): Voice[] {
    return Rows.parse(this.#db.prepare(`${SELECT} AND meeting_id = ? ORDER BY id`).all(meetingId));
  }

  /** Those that the user has named, in any meeting. */
  known(): Voice[] {
    return Rows.parse(this.#db.prepare(`${SELECT} AND named_by_user`).all());
  }

  save(meetingId: string, { name, channel, embedding }: Voice): void {
    const sql = 'UPDATE speakers SET voice = ?, voice_channel = ? WHERE meeting_id = ? AND name = ?';
    const bytes = new Uint8Array(embedding.slice().buffer);
    write(this.#db, () => this.#db.prepare(sql).run(bytes, channel, meetingId, name));
  }

  forget(name: string): void {
    this.#erase('name = ?', name);
  }

  /** For when voices are no longer to be remembered: they leave the backups too. */
  forgetRemembered(): void {
    this.#erase(FINISHED);
  }

  /** Keeps only what an unfinished transcript still needs. */
  forgetFinished(): void {
    this.#db.exec(`UPDATE speakers SET voice = NULL WHERE voice IS NOT NULL AND ${FINISHED}`);
  }

  #erase(condition: string, ...values: string[]): void {
    const sql = `UPDATE speakers SET voice = NULL WHERE voice IS NOT NULL AND ${condition} RETURNING meeting_id`;
    write(this.#db, () => {
      const ids = this.#db
        .prepare(sql)
        .pluck()
        .all(...values);
      for (const id of z.string().array().parse(ids)) noteErasure(this.#db, id);
    });
  }
}
