import { rmSync, statSync, utimesSync } from 'node:fs';
import { dirname } from 'node:path';
import { z } from 'zod';
import { isDamage, JiyaoError } from '../../shared/errors.ts';
import { backUp, backupsIn, removeUnfinishedBackups } from './backups.ts';
import { GIVEN } from './columns.ts';
import { using, write, type Database } from './database.ts';
import { lockAlone, LONG_WAIT_MS } from './file-lock.ts';
import { backupLock, dailyBackup, libraryFile } from './files.ts';
import { Lease } from './lease.ts';

/** Migration 006 notes earlier erasures under this id. */
const BEFORE_FORMAT_6 = '';

const Erasures = z.array(z.object({ id: z.number(), meetingId: z.string() }));

export const pendingErasures = (db: Database): z.infer<typeof Erasures> =>
  Erasures.parse(db.prepare('SELECT id, meeting_id AS meetingId FROM erasures ORDER BY id').all());

/** Asks for a scrub, after something in a meeting was erased. A trigger does it for a whole meeting. */
export const noteErasure = (db: Database, meetingId: string): void =>
  void db.prepare('INSERT INTO erasures (meeting_id) VALUES (?)').run(meetingId);

/** A scrub holds the write lock for seconds in a large library, so it waits while any process records. */
export function isScrubDue(db: Database, home: string): boolean {
  if (pendingErasures(db).length === 0) return false;
  const sql = `SELECT lease FROM jobs JOIN meetings ON id = meeting_id WHERE state = 'recording'`;
  const holders = z.string().nullable().array().parse(db.prepare(sql).pluck().all());
  return !holders.some((id) => new Lease(home).isHeld(id));
}

/** Secure delete is not enough: a page that was rearranged keeps old copies of rows, and the index keeps their words. */
function rewrite(db: Database): void {
  // Merging the index would be quicker, but can keep a word to mark it as deleted. A large buffer saves a third.
  write(db, () => {
    db.exec(`INSERT INTO search (search, rank) VALUES ('hashsize', ${16 << 20})`);
    db.exec(`INSERT INTO search (search) VALUES ('rebuild')`);
  });
  // VACUUM works in a copy, too large for memory and too private for the system's temporary folder.
  db.pragma(`temp_store_directory = '${dirname(db.name).replaceAll("'", "''")}'`);
  db.pragma('temp_store = FILE');
  db.exec('VACUUM');
  if (db.pragma('wal_checkpoint(TRUNCATE)', { simple: true }) === 0) return;
  throw new JiyaoError('library-busy', 'Another program is reading the library.');
}

/** A backup from before an upgrade cannot be made again, so it loses the meetings concerned, each one whole. */
function removeFromBackup(file: string, meetingIds: string[]): void {
  const ids = JSON.stringify(meetingIds);
  try {
    const holdsOne = using(file, (backup) =>
      backup.prepare(`SELECT 1 FROM meetings WHERE id ${GIVEN}`).get(ids),
    );
    if (!holdsOne && !meetingIds.includes(BEFORE_FORMAT_6)) return;
    const { atime, mtime } = statSync(file);
    backUp(file, file, (copy) => {
      using(copy, (backup) => {
        backup.prepare(`DELETE FROM meetings WHERE id ${GIVEN}`).run(ids);
        rewrite(backup);
      });
      // A repair takes the newest backup, and this one is no newer than it was.
      utimesSync(copy, atime, mtime);
    });
  } catch (error) {
    if (!isDamage(error)) throw error;
    // It cannot be cleaned, and the library has just been read whole.
    rmSync(file);
  }
}

function scrubFiles(db: Database, home: string): void {
  const erasures = pendingErasures(db);
  rewrite(db);
  removeUnfinishedBackups(home);
  const meetingIds = erasures.map(({ meetingId }) => meetingId);
  for (const file of backupsIn(home)) if (file !== dailyBackup(home)) removeFromBackup(file, meetingIds);
  backUp(db.name, dailyBackup(home));
  db.prepare('DELETE FROM erasures WHERE id <= ?').run(erasures.at(-1)!.id);
}

/** Leaves no trace of what was erased in the library or its backups. It can be killed and run again. */
export function scrub(home: string): void {
  using(libraryFile(home), (db) => {
    if (!isScrubDue(db, home)) return;
    const lock = lockAlone(backupLock(home), LONG_WAIT_MS);
    if (!lock) throw new JiyaoError('library-busy', 'Another Jiyao is backing up the library.');
    try {
      // The one who held the lock may have done it.
      if (isScrubDue(db, home)) scrubFiles(db, home);
    } finally {
      lock.close();
    }
  });
}
