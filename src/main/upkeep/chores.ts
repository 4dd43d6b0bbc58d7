import { statSync } from 'node:fs';
import { backUp, removeUnfinishedBackups } from '../memory/backups.ts';
import { dailyBackup, libraryFile } from '../memory/files.ts';
import { scrub } from '../memory/scrub.ts';

const DAY_MS = 24 * 60 * 60_000;

/** One from the future is due too: the clock was wrong. */
export function isBackupDue(home: string): boolean {
  const madeAt = statSync(dailyBackup(home), { throwIfNoEntry: false })?.mtimeMs ?? -Infinity;
  return Math.abs(Date.now() - madeAt) > DAY_MS;
}

/** The work that reads the whole library: scrubbing what was erased, and the daily backup. */
export function doChores(home: string): void {
  scrub(home);
  if (!isBackupDue(home)) return;
  removeUnfinishedBackups(home);
  backUp(libraryFile(home), dailyBackup(home));
}
