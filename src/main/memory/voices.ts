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
    this.#db.prepare(sql).run(new Uint8Array(embedding.slice().buffer), channel, meetingId, name);
  }

  forget(name: string): void {
    const sql = 'UPDATE speakers SET voice = NULL WHERE name = ? AND voice IS NOT NULL RETURNING meeting_id';
    write(this.#db, () => {
      for (const id of z.string().array().parse(this.#db.prepare(sql).pluck().all(name)))
        noteErasure(this.#db, id);
    });
  }

  /** Keeps only what an unfinished transcript still needs. */
  forgetFinished(): void {
    this.#db.exec(`
      UPDATE speakers SET voice = NULL
      WHERE voice IS NOT NULL AND meeting_id IN (SELECT id FROM meetings WHERE state = 'ready')`);
  }
}
