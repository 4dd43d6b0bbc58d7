import { z } from 'zod';
import { booleanColumn } from './columns.ts';
import { writeLightly, type Database } from './database.ts';

const KEPT = 5000;

/** A tool's call or, with `next`, the machine's leaving a state. It holds no meeting text. */
const LogEntry = z.object({
  at: z.number(),
  name: z.string(),
  next: z.string().nullable(),
  ms: z.number(),
  failed: booleanColumn,
});
export type LogEntry = z.infer<typeof LogEntry>;

export function appendToLog(db: Database, entries: LogEntry[]): void {
  const insert = db.prepare('INSERT INTO agent_log (at, name, next, ms, failed) VALUES (?, ?, ?, ?, ?)');
  writeLightly(db, () => {
    for (const { at, name, next, ms, failed } of entries) insert.run(at, name, next, ms, Number(failed));
    db.prepare('DELETE FROM agent_log WHERE id <= (SELECT max(id) FROM agent_log) - ?').run(KEPT);
  });
}

/** Newest first. */
export const readLog = (db: Database): LogEntry[] =>
  LogEntry.array().parse(
    db.prepare('SELECT at, name, next, ms, failed FROM agent_log ORDER BY id DESC').all(),
  );
