import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import Sqlite from 'better-sqlite3';
import { z } from 'zod';
import { JiyaoError } from '../../shared/errors.ts';
import { MIGRATIONS } from './migrations/index.ts';
import { searchable } from './search-text.ts';

export type Database = Sqlite.Database;

const formatOf = (db: Database): number => z.number().parse(db.pragma('user_version', { simple: true }));

/** SQLite gives its journal files the mode of the database. */
function createPrivately(file: string): string {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  // Closing any descriptor of a file drops the process's locks on it, so an existing one is left alone.
  if (!existsSync(file)) writeFileSync(file, '', { flag: 'a', mode: 0o600 });
  return file;
}

/** With no file, the database lives in memory. */
export function openDatabase(file: string | null, migrations = MIGRATIONS): Database {
  const db = new Sqlite(file ? createPrivately(file) : ':memory:', { timeout: 15_000 });
  try {
    refuseNewer(db, migrations.length);
    db.pragma('journal_mode = WAL');
    db.pragma('secure_delete = ON');
    db.function('searchable', { deterministic: true }, searchable);
    if (formatOf(db) < migrations.length) migrate(db, migrations);
    return db;
  } catch (error) {
    db.close();
    if (!(error instanceof Sqlite.SqliteError)) throw error;
    throw new JiyaoError('bad-library', `Cannot open the library ${file}: ${error.message}.`);
  }
}

function refuseNewer(db: Database, newest: number): void {
  if (formatOf(db) <= newest) return;
  throw new JiyaoError(
    'newer-library',
    `${db.name} was saved by a newer Jiyao (format ${formatOf(db)}; this one reads up to ${newest}). Update Jiyao to open it.`,
  );
}

function migrate(db: Database, migrations: string[]): void {
  write(db, () => {
    // Read again under the lock: another process may have just migrated.
    for (const sql of migrations.slice(formatOf(db))) db.exec(sql);
    db.pragma(`user_version = ${migrations.length}`);
  });
}

/** Takes the write lock first, because a reader that upgrades fails at once when another process has written. */
export function write<Result>(db: Database, change: () => Result): Result {
  return db.transaction(change).immediate();
}
