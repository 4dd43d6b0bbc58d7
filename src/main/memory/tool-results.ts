import { z } from 'zod';
import { jsonColumn } from './columns.ts';
import { writeLightly, type Database } from './database.ts';

export const RESULT_LIFE_MS = 10 * 60_000;

/** Any change to a meeting drops every stored result. */
export function storeResult(db: Database, key: string, data: unknown): void {
  const sql = 'REPLACE INTO tool_results VALUES (?, ?, ?)';
  writeLightly(db, () => db.prepare(sql).run(key, Date.now(), JSON.stringify(data)));
}

export function storedResult(db: Database, key: string): unknown {
  const sql = 'SELECT data FROM tool_results WHERE key = ? AND stored_at > ?';
  const oldest = Date.now() - RESULT_LIFE_MS;
  return jsonColumn(z.unknown()).optional().parse(db.prepare(sql).pluck().get(key, oldest));
}
