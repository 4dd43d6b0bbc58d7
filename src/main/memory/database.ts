import { closeSync, mkdirSync, openSync } from 'node:fs';
import { dirname } from 'node:path';
import Sqlite from 'better-sqlite3';
import { z } from 'zod';
import { JiyaoError } from '../../shared/errors.ts';
import { MIGRATIONS } from './migrations/index.ts';

export type Database = Sqlite.Database;

const formatOf = (db: Database): number => z.number().parse(db.pragma('user_version', { simple: true }));

export function openDatabase(file: string, migrations = MIGRATIONS): Database {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  // SQLite gives its journal files the mode of this one.
  closeSync(openSync(file, 'a', 0o600));
  const db = new Sqlite(file, { timeout: 15_000 });
  try {
    refuseNewer(db, migrations.length);
    db.pragma('journal_mode = WAL');
    db.pragma('secure_delete = ON');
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
