import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Repair, type LibraryHealth } from '../../shared/storage.ts';
import { createPrivately, libraryFile, pathsIn } from './files.ts';

/** What is known of damage. It is kept beside the library, which cannot be trusted with it. */

export const damageMark = (home: string): string => join(home, 'library.damaged');
export const setAsideFolder = (home: string): string => join(home, 'damaged');

const reportFile = (folder: string): string => join(folder, 'report.json');

export const markDamaged = (home: string): void => void createPrivately(damageMark(home));

export function saveReport({ folder, ...report }: Repair): void {
  writeFileSync(createPrivately(reportFile(folder)), `${JSON.stringify(report)}\n`);
}

function repairIn(folder: string): Repair {
  try {
    return Repair.parse({ ...JSON.parse(readFileSync(reportFile(folder), 'utf8')), folder });
  } catch {
    // The repair was interrupted, and a later one has the report.
    return { folder, salvaged: 0, fromBackup: 0, fromAudio: 0, isWhole: false, isSeen: true };
  }
}

export function healthOf(home: string): LibraryHealth {
  const isRepair = (folder: string): boolean =>
    existsSync(libraryFile(folder)) || existsSync(reportFile(folder));
  return {
    isDamaged: existsSync(damageMark(home)),
    repairs: pathsIn(setAsideFolder(home)).filter(isRepair).sort().map(repairIn),
  };
}

/** What to tell someone who has just erased something. */
export function setAsideWarning(home: string): string | undefined {
  if (!healthOf(home).repairs.some(({ folder }) => existsSync(libraryFile(folder)))) return undefined;
  return `A damaged library that was set aside may still hold it. Delete ${setAsideFolder(home)} to erase that too.`;
}
