import Sqlite from 'better-sqlite3';
import { isLocked } from '../../shared/errors.ts';
import { LOCK_WAIT_MS, type Database } from './database.ts';
import { createPrivately } from './files.ts';

/** Locks between processes. Each lasts until it is closed, or its holder dies. */

function lock(file: string, sql: string, timeout: number): Database {
  const db = new Sqlite(createPrivately(file), { timeout });
  try {
    return db.exec(sql);
  } catch (error) {
    db.close();
    throw error;
  }
}

/** Long enough for another process to repair or scrub a large library. */
export const LONG_WAIT_MS = 8 * LOCK_WAIT_MS;

/** Waits for one who holds it alone. */
export const shareLock = (file: string): Database =>
  lock(file, 'BEGIN; SELECT 1 FROM sqlite_schema', LONG_WAIT_MS);

/** Null while anyone else holds it. */
export function lockAlone(file: string, waitMs = 200): Database | null {
  try {
    return lock(file, 'PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE', waitMs);
  } catch (error) {
    if (isLocked(error)) return null;
    throw error;
  }
}
