import { z } from 'zod';
import { Turn } from '../../shared/ask.ts';
import { booleanColumn, jsonColumn } from './columns.ts';
import { write, writeLightly, type Database } from './database.ts';
import { RESULT_LIFE_MS } from './tool-results.ts';

const TURN_LIFE_MS = 24 * 60 * 60_000;

const Row = z.object({
  id: z.number(),
  agent: z.string(),
  standing: booleanColumn,
  gist: z.string().nullable(),
  context: jsonColumn(z.unknown()),
  turn: jsonColumn(Turn),
  meetingIds: jsonColumn(z.array(z.string())),
  /** Drawn from a meeting that is private now. */
  isPrivate: booleanColumn,
});
export type StoredTurn = z.infer<typeof Row>;
export type NewTurn = Omit<StoredTurn, 'id' | 'gist' | 'isPrivate'>;

const DRAWN_FROM = 'FROM turn_meetings JOIN meetings m ON m.id = meeting_id WHERE turn_id = t.id';

/** One thread of questions and answers. A turn lasts a day, and is erased with any meeting that it drew on. */
export class Conversation {
  readonly #db: Database;
  readonly #thread: string;

  constructor(db: Database, thread: string) {
    this.#db = db;
    this.#thread = thread;
  }

  /** Stores nothing if one of the meetings was erased while the answer was made. */
  add({ agent, standing, context, turn, meetingIds }: NewTurn): void {
    const ids = JSON.stringify([...new Set(meetingIds)]);
    writeLightly(this.#db, () => {
      const lost = 'SELECT 1 FROM json_each(?) WHERE value NOT IN (SELECT id FROM meetings)';
      if (this.#db.prepare(lost).get(ids)) return;
      const { lastInsertRowid } = this.#db
        .prepare(
          'INSERT INTO turns (thread, agent, asked_at, standing, context, turn) VALUES (?, ?, ?, ?, ?, ?)',
        )
        .run(
          this.#thread,
          agent,
          Date.now(),
          Number(standing),
          JSON.stringify(context),
          JSON.stringify(turn),
        );
      this.#db
        .prepare('INSERT INTO turn_meetings SELECT ?, value FROM json_each(?)')
        .run(lastInsertRowid, ids);
    });
  }

  /** The newest `count` turns, oldest first. */
  latest(count: number, agent?: string): StoredTurn[] {
    return this.#select(count, 'coalesce(agent = ?, TRUE)', agent ?? null);
  }

  standing(): StoredTurn[] {
    return this.#select(20, 'standing');
  }

  /** The newest turns whose stored text holds one of the words. */
  holding(words: string[], count: number): StoredTurn[] {
    const text = `(turn ->> 'question') || (turn ->> 'text') || (turn ->> 'modelText')`;
    return this.#select(
      count,
      `EXISTS (SELECT 1 FROM json_each(?) WHERE instr(lower(${text}), value))`,
      JSON.stringify(words),
    );
  }

  /** Gives a gist to each of an agent's turns that has none and is not among its newest `keep`. */
  archive(agent: string, keep: number, gistOf: (turn: Turn) => string): void {
    const older =
      'id NOT IN (SELECT id FROM turns WHERE thread = t.thread AND agent = t.agent ORDER BY id DESC LIMIT ?)';
    writeLightly(this.#db, () => {
      for (const { id, turn } of this.#select(100, `agent = ? AND gist IS NULL AND ${older}`, agent, keep))
        this.#db.prepare('UPDATE turns SET gist = ? WHERE id = ?').run(gistOf(turn), id);
    });
  }

  /** The newest archived turns that have sources, and whose gist is not a summary yet. */
  unsummarized(count: number): StoredTurn[] {
    const condition = `gist IS NOT NULL AND context ->> 'isSummarized' IS NULL AND turn -> 'sources' <> '[]'`;
    return this.#select(count, condition);
  }

  /** A row's id can be used again after an erasure, so the turn's own names it. */
  summarize(turnId: string, gist: string): void {
    const sql = `UPDATE turns SET gist = ?, context = json_set(context, '$.isSummarized', TRUE) WHERE turn ->> 'id' = ?`;
    writeLightly(this.#db, () => this.#db.prepare(sql).run(gist, turnId));
  }

  clear(): void {
    write(this.#db, () => this.#db.prepare('DELETE FROM turns WHERE thread = ?').run(this.#thread));
  }

  #select(count: number, condition: string, ...values: unknown[]): StoredTurn[] {
    const sql = `
      SELECT id, agent, standing, gist, context, turn, (SELECT json_group_array(m.id) ${DRAWN_FROM}) AS meetingIds,
        EXISTS (SELECT 1 ${DRAWN_FROM} AND private) AS isPrivate
      FROM turns t WHERE thread = ? AND asked_at > ? AND ${condition}
        AND NOT EXISTS (SELECT 1 ${DRAWN_FROM} AND deleted_at IS NOT NULL)
      ORDER BY id DESC LIMIT ?`;
    const rows = this.#db.prepare(sql).all(this.#thread, Date.now() - TURN_LIFE_MS, ...values, count);
    return Row.array().parse(rows).reverse();
  }
}

export function forgetExpired(db: Database): void {
  writeLightly(db, () => {
    db.prepare('DELETE FROM turns WHERE asked_at <= ?').run(Date.now() - TURN_LIFE_MS);
    db.prepare('DELETE FROM tool_results WHERE stored_at <= ?').run(Date.now() - RESULT_LIFE_MS);
  });
}
