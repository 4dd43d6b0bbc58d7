import { copyFileSync, existsSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { format } from 'date-fns/format';
import { MeetingId } from '../../shared/meeting.ts';
import type { Repair } from '../../shared/storage.ts';
import { Events } from '../events.ts';
import { backupsIn } from './backups.ts';
import { damageMark, saveReport, setAsideFolder } from './damage.ts';
import { openDatabase, write, type Database } from './database.ts';
import { ExportedFiles } from './exported-files.ts';
import { createPrivately, libraryFile } from './files.ts';
import { Meetings } from './meetings.ts';
import { openRemains, salvage } from './salvage.ts';
import { adoptStrayAudio, audioFolders, headerFrom } from './stray-audio.ts';

const JOURNALS = ['-wal', '-shm'];
const PARKED_LOG = '-wal.old';

function remove(file: string, endings: string[]): void {
  for (const ending of endings) rmSync(file + ending, { force: true });
}

function fill(target: Database, home: string, folder: string): Omit<Repair, 'folder' | 'isSeen'> {
  const audio = audioFolders(home);
  const meetings = new Meetings(target, new Events());
  const madeAnew: string[] = [];
  function addMeeting(id: string): void {
    if (!MeetingId.safeParse(id).success) return;
    madeAnew.push(id);
    meetings.create({ ...headerFrom(audio.get(id)), state: 'ready' }, id);
  }

  const [damaged = null, backup = null] = [libraryFile(folder), backupsIn(home)[0]].map((file) =>
    file && existsSync(file) ? openRemains(file) : null,
  );
  try {
    const { fromBackup, isWhole } = salvage(target, { damaged, backup, addMeeting });
    const salvaged = meetings.list().length - fromBackup;
    const strays = adoptStrayAudio(target, meetings, home);
    // Whether these were private is lost, unless a copy in the export folder shows that they were not.
    const exported = new ExportedFiles(target);
    for (const id of [...madeAnew, ...strays]) meetings.update(id, { private: exported.of(id).length === 0 });
    return { salvaged, fromBackup, fromAudio: strays.length, isWhole };
  } finally {
    damaged?.close();
    backup?.close();
  }
}

/** The old log must not meet the new file. If Windows refuses because the old file is open, it gets its log back. */
function replace(file: string, fresh: string): void {
  const [log, parked] = [`${file}-wal`, file + PARKED_LOG];
  const hasLog = existsSync(log);
  remove(file, ['-shm']);
  if (hasLog) renameSync(log, parked);
  try {
    renameSync(fresh, file);
  } catch (error) {
    if (hasLog) renameSync(parked, log);
    throw error;
  }
}

/** Sets the library aside and makes a new one. Nobody may have it open. Until the last step, nothing is replaced. */
export function rebuild(home: string): void {
  const file = libraryFile(home);
  const folder = join(setAsideFolder(home), format(new Date(), 'yyyy-MM-dd HH.mm.ss.SSS'));
  const fresh = `${file}.new`;
  remove(fresh, ['', ...JOURNALS]);
  try {
    for (const ending of ['', '-wal'].filter((part) => existsSync(file + part)))
      copyFileSync(file + ending, createPrivately(libraryFile(folder) + ending));
    const target = openDatabase(fresh);
    try {
      // A write-ahead log could be left behind with every row, as closing does not report a full disk.
      target.pragma('journal_mode = MEMORY');
      saveReport({ ...write(target, () => fill(target, home, folder)), folder, isSeen: false });
    } finally {
      target.close();
    }
    replace(file, fresh);
  } catch (error) {
    // The damaged file is still in its place, and every start would add a copy.
    rmSync(folder, { recursive: true, force: true });
    remove(fresh, ['', ...JOURNALS]);
    throw error;
  }
  remove(file, [PARKED_LOG]);
  rmSync(damageMark(home), { force: true });
}
