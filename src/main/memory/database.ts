import { dirname, join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { z } from 'zod';
import { causeOf, isDamage, isLocked, JiyaoError } from '../../shared/errors.ts';
import { backUp, removeUnfinishedBackups } from './backups.ts';
import { backupFolder, createPrivately } from './files.ts';
import { MIGRATIONS } from './migrations/index.ts';
import { searchable } from './search-text.ts';

export type Database = Sqlite.Database;

export const LOCK_WAIT_MS = 15_000;
const SYNCHRONOUS_NORMAL = 1;

const formatOf = (db: Database): number => z.number().parse(db.pragma('user_version', { simple: true }));

function connect(file: string): Database {
  const db = new Sqlite(file, { timeout: LOCK_WAIT_MS, fileMustExist: true });
  try {
    db.pragma('secure_delete = ON');
    // Otherwise a large sort writes meeting text to the system's temporary folder.
    db.pragma('temp_store = MEMORY');
    // In WAL mode the default lets a power cut take the last commits.
    db.pragma('synchronous = FULL');
    db.pragma('checkpoint_fullfsync = ON');
    return db.function('searchable', { deterministic: true }, searchable);
  } catch (error) {
    db.close();
    throw error;
  }
}

/** Works on a library or a backup as it is, without migrating it. */
export function using<Result>(file: string, work: (db: Database) => Result): Result {
  const db = connect(file);
  try {
    return work(db);
  } finally {
    db.close();
  }
}

/** With no file, the database lives in memory. Damage is thrown as SQLite reports it. */
export function openDatabase(file: string | null, migrations = MIGRATIONS): Database {
  let db: Database | undefined;
  try {
    db = connect(file ? createPrivately(file) : ':memory:');
    refuseNewer(db, migrations.length);
    db.pragma('journal_mode = WAL');
    if (formatOf(db) < migrations.length) migrate(db, migrations);
    return db;
  } catch (error) {
    db?.close();
    if (!(error instanceof Sqlite.SqliteError) || isDamage(error)) throw error;
    throw cannotOpen(file, error);
  }
}

export function cannotOpen(file: string | null, error: Error & { code?: string | undefined }): JiyaoError {
  const hint = /CANTOPEN|READONLY|FULL|IOERR/.test(error.code ?? '') ? ' Is the disk read-only or full?' : '';
  return new JiyaoError('bad-library', `Cannot open the library ${file}: ${causeOf(error)}.${hint}`);
}

function refuseNewer(db: Database, newest: number): void {
  if (formatOf(db) <= newest) return;
  throw new JiyaoError(
    'newer-library',
    `${db.name} was saved by a newer Jiyao (format ${formatOf(db)}; this one reads up to ${newest}). Update Jiyao to open it.`,
  );
}

function keepFormat(file: string, format: number): void {
  try {
    removeUnfinishedBackups(dirname(file));
    backUp(file, join(backupFolder(dirname(file)), `format-${format}.sqlite`));
  } catch (error) {
    if (isDamage(error)) throw error;
    throw new JiyaoError('no-backup', `Cannot back up the library before upgrading it: ${causeOf(error)}.`);
  }
}

function migrate(db: Database, migrations: string[]): void {
  write(db, () => {
    // Read again under the lock: another process may have just migrated.
    const format = formatOf(db);
    if (format === migrations.length) return;
    if (format > 0) keepFormat(db.name, format);
    for (const sql of migrations.slice(format)) db.exec(sql);
    db.pragma(`user_version = ${migrations.length}`);
  });
}

const makingWay = new WeakMap<Database, () => void>();

/** `makeWay` runs before each `write`, to end background work that holds the lock. */
export const beforeEachWrite = (db: Database, makeWay: () => void): void => void makingWay.set(db, makeWay);

/** Takes the write lock first, because a reader that upgrades fails at once when another process has written. */
export function write<Result>(db: Database, change: () => Result): Result {
  if (!db.inTransaction) makingWay.get(db)?.();
  return db.transaction(change).immediate();
}

function writeWith(db: Database, pragma: string, value: number, change: () => void): void {
  const usual = Number(db.pragma(pragma, { simple: true }));
  db.pragma(`${pragma} = ${value}`);
  try {
    write(db, change);
  } finally {
    db.pragma(`${pragma} = ${usual}`);
  }
}

/** For what a power cut may lose: an answer must not wait for the disk. The library stays whole either way. */
export const writeLightly = (db: Database, change: () => void): void =>
  writeWith(db, 'synchronous', SYNCHRONOUS_NORMAL, change);

/** False, with nothing written, when another process keeps the lock for `waitMs`. */
export function writeIfFree(db: Database, waitMs: number, change: () => void): boolean {
  try {
    writeWith(db, 'busy_timeout', waitMs, change);
    return true;
  } catch (error) {
    if (isLocked(error)) return false;
    throw error;
  }
}
