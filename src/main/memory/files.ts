import { existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** Where the library lies in the data folder. */

export const libraryFile = (home: string): string => join(home, 'library.sqlite');
export const backupFolder = (home: string): string => join(home, 'backups');
export const dailyBackup = (home: string): string => join(backupFolder(home), 'daily.sqlite');
/** Held while backups are written, as each writer first removes the unfinished ones. */
export const backupLock = (home: string): string => join(home, 'backups.lock');
/** A scrub in a worker goes on only while this file exists. Any process removes it before it writes. */
export const scrubPermit = (home: string): string => join(home, 'scrub.permit');

export const pathsIn = (folder: string): string[] =>
  existsSync(folder) ? readdirSync(folder).map((name) => join(folder, name)) : [];

/** SQLite gives its journal files the mode of the database. */
export function createPrivately(file: string): string {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  // Closing any descriptor of a file drops the process's locks on it, so an existing one is left alone.
  if (!existsSync(file)) writeFileSync(file, '', { flag: 'a', mode: 0o600 });
  return file;
}
