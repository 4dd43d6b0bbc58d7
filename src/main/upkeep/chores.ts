import { once } from 'node:events';
import { statSync } from 'node:fs';
import { Worker } from 'node:worker_threads';
import { backUp, removeUnfinishedBackups } from '../memory/backups.ts';
import { lockAlone } from '../memory/file-lock.ts';
import { backupLock, dailyBackup, libraryFile, scrubPermit } from '../memory/files.ts';
import { scrub } from '../memory/scrub.ts';

const DAY_MS = 24 * 60 * 60_000;

/** One from the future is due too: the clock was wrong. */
export function isBackupDue(home: string): boolean {
  const madeAt = statSync(dailyBackup(home), { throwIfNoEntry: false })?.mtimeMs ?? -Infinity;
  return Math.abs(Date.now() - madeAt) > DAY_MS;
}

/** Another process that is at it is left to it. */
export function renewBackup(home: string): void {
  const lock = isBackupDue(home) && lockAlone(backupLock(home));
  if (!lock) return;
  try {
    removeUnfinishedBackups(home);
    backUp(libraryFile(home), dailyBackup(home));
  } finally {
    lock.close();
  }
}

/** A thread of its own, as SQLite keeps this one until it is done. It works even if the process's owner has died. */
const PERMIT_WATCH = `
  const [{ existsSync }, { workerData }] = ['node:fs', 'node:worker_threads'].map(require);
  setInterval(() => existsSync(workerData) || process.kill(process.pid, 'SIGKILL'), 5);`;

/** For a worker: its process ends, which frees the library's lock, as soon as anyone else wants to write. */
export async function scrubWhilePermitted(home: string): Promise<void> {
  const watch = new Worker(PERMIT_WATCH, { eval: true, workerData: scrubPermit(home) });
  try {
    await once(watch, 'online');
    scrub(home);
  } finally {
    await watch.terminate();
  }
}
