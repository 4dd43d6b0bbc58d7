import { randomUUID } from 'node:crypto';
import { renameSync, rmSync, statSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import { backupFolder, createPrivately, pathsIn } from './files.ts';

const isWhole = (path: string): boolean => path.endsWith('.sqlite');

/** Newest first. */
export const backupsIn = (home: string): string[] =>
  pathsIn(backupFolder(home))
    .filter(isWhole)
    .sort((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs);

/** What a killed process left. */
export function removeUnfinishedBackups(home: string): void {
  for (const path of pathsIn(backupFolder(home)))
    if (path.includes('.partial', backupFolder(home).length)) rmSync(path, { force: true });
}

/** Copies what is committed, whole or not at all. It reads every row, so a damaged library replaces no good copy. */
export function backUp(file: string, target: string, amend?: (copy: string) => void): void {
  const partial = createPrivately(`${target}.${randomUUID()}.partial`);
  const source = new Sqlite(file, { fileMustExist: true });
  try {
    // The copy is synced as its source would be.
    source.pragma('synchronous = FULL');
    source.prepare('VACUUM INTO ?').run(partial);
    source.close();
    amend?.(partial);
    renameSync(partial, target);
  } finally {
    source.close();
    rmSync(partial, { force: true });
  }
}
