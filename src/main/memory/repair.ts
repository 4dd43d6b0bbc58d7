import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { causeOf, isDamage, JiyaoError } from '../../shared/errors.ts';
import type { Events } from '../events.ts';
import { backupsIn } from './backups.ts';
import { damageMark, healthOf, markDamaged } from './damage.ts';
import { cannotOpen, openDatabase, using, type Database } from './database.ts';
import { lockAlone, shareLock } from './file-lock.ts';
import { libraryFile } from './files.ts';
import { rebuild } from './rebuild.ts';
import { audioFolders } from './stray-audio.ts';

/** Every process that has the library open shares this lock, and one that replaces the file holds it alone. */
const presenceFile = (home: string): string => join(home, 'library.lock');

/** SQLite would take a file that is empty or gone for a new library. */
function isLost(home: string): boolean {
  const size = statSync(libraryFile(home), { throwIfNoEntry: false })?.size;
  return !size && (backupsIn(home).length > 0 || audioFolders(home).size > 0);
}

/** Does nothing while another process has the library open. */
function repairIfMarked(home: string, events: Events): void {
  if (!existsSync(damageMark(home))) return;
  let alone: Database | null = null;
  try {
    alone = lockAlone(presenceFile(home));
    // Another process may have just done it.
    if (!alone || !existsSync(damageMark(home))) return;
    rebuild(home);
  } catch (error) {
    throw new JiyaoError('bad-library', `Cannot repair the library ${libraryFile(home)}: ${causeOf(error)}.`);
  } finally {
    alone?.close();
  }
  events.emit('library.changed', healthOf(home));
}

function open(home: string, events: Events): { db: Database; presence: Database } {
  repairIfMarked(home, events);
  let presence: Database | undefined;
  try {
    presence = shareLock(presenceFile(home));
    if (isLost(home)) throw new Sqlite.SqliteError('the file is empty or gone', 'SQLITE_NOTADB');
    return { db: openDatabase(libraryFile(home)), presence };
  } catch (error) {
    presence?.close();
    throw presence ? error : cannotOpen(libraryFile(home), error as Error);
  }
}

/** Opens the library, repairing it first if it is damaged. `presence` is closed after it. */
export function openLibraryFile(home: string, events: Events): ReturnType<typeof open> {
  try {
    return open(home, events);
  } catch (error) {
    if (!isDamage(error)) throw error;
    markDamaged(home);
    return open(home, events);
  }
}

/** Reads the whole library, and marks it for repair if SQLite finds a fault. */
export function examine(home: string): void {
  if (!existsSync(libraryFile(home))) return;
  try {
    if (using(libraryFile(home), (db) => db.pragma('integrity_check(1)', { simple: true })) === 'ok') return;
  } catch (error) {
    if (!isDamage(error)) throw error;
  }
  markDamaged(home);
}
