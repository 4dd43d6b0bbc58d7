import { statSync } from 'node:fs';
import { backUp, removeUnfinishedBackups } from '../memory/backups.ts';
import { lockAlone } from '../memory/file-lock.ts';
import { backupLock, dailyBackup, libraryFile } from '../memory/files.ts';
import { scrub } from '../memory/scrub.ts';

const DAY_MS = 24 * 60 * 60_000;

/** One from the future is due too: the clock was wrong. */
export function isBackupDue(home: string): boolean {
  const madeAt = statSync(dailyBackup(home), { throwIfNoEntry: false })?.mtimeMs ?? -Infinity;
  return Math.abs(Date.now() - madeAt) > DAY_MS;
}

/** Another process that is at it is left to it. */
function renewBackup(home: string): void {
  const lock = isBackupDue(home) && lockAlone(backupLock(home));
  if (!lock) return;
  try {
    removeUnfinishedBackups(home);
    backUp(libraryFile(home), dailyBackup(home));
  } finally {
    lock.close();
  }
}

/** The work that reads the whole library: scrubbing what was erased, and the daily backup. */
export const CHORES = { scrub, backup: renewBackup };

export function doChores(home: string): void {
  for (const chore of Object.values(CHORES)) chore(home);
}
