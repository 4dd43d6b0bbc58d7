// Files in the user's folders. Each is written whole or not at all, and replaces another only when told to.
import { accessSync, constants, existsSync, mkdirSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { JiyaoError } from '../../shared/errors.ts';
import { writeWhole } from '../files.ts';
import type { Exported } from '../formats/export.ts';
import { writing } from '../formats/system-error.ts';

/** Throws unless files could be made in the folder. It need not exist yet, and is not created. */
export function checkFolder(folder: string): void {
  writing(folder, () => {
    let nearest = resolve(folder);
    while (!existsSync(nearest) && nearest !== dirname(nearest)) nearest = dirname(nearest);
    if (!statSync(nearest).isDirectory())
      throw new JiyaoError('cannot-write', `Cannot write into ${nearest}: it is not a folder.`);
    accessSync(nearest, constants.W_OK);
  });
}

/** Such as /dev/null or a pipe. */
const isDevice = (path: string): boolean => existsSync(path) && !statSync(path).isFile();

export function checkFile(path: string, force: boolean): void {
  if (isDevice(path)) return;
  if (!force && existsSync(path))
    throw new JiyaoError('file-exists', `${path} exists. Add --force to replace it.`);
  checkFolder(dirname(path));
}

export function saveFile(path: string, content: Exported, force: boolean): void {
  checkFile(path, force);
  writing(path, () => {
    if (isDevice(path)) return writeFileSync(path, content);
    mkdirSync(dirname(path), { recursive: true });
    writeWhole(path, content);
    console.error(`Wrote ${path}`);
  });
}

/** The first of the numbered names that is not taken. */
export function freePath(
  folder: string,
  nameOfCopy: (copy: number) => string,
  isTaken: (path: string) => boolean = existsSync,
): string {
  for (let copy = 1; ; copy++) {
    const path = join(folder, nameOfCopy(copy));
    if (!isTaken(path)) return path;
  }
}
