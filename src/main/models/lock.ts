import { setTimeout as sleep } from 'node:timers/promises';
import Database from 'better-sqlite3';

const POLL_MS = 200;

function tryLock(database: Database.Database): boolean {
  try {
    database.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
    return true;
  } catch (error) {
    if (error instanceof Database.SqliteError && error.code === 'SQLITE_BUSY') return false;
    throw error;
  }
}

/**
 * Runs `work` while no other call, in any process, holds `file`. SQLite's lock is the operating
 * system's, so a killed process frees it at once and a sleeping laptop does not lose it.
 */
export async function withLock<Result>(
  file: string,
  { signal, onWait }: { signal: AbortSignal; onWait(): void },
  work: () => Promise<Result>,
): Promise<Result> {
  const database = new Database(file, { timeout: 0 });
  try {
    while (!tryLock(database)) {
      onWait();
      await sleep(POLL_MS, undefined, { signal });
    }
    return await work();
  } finally {
    database.close();
  }
}
