import { closeSync, openSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** Writes under the first name that is free, and returns that name. No other file is ever replaced. */
export function writeNewFile(
  folder: string,
  nameOfCopy: (copy: number) => string,
  content: string | Uint8Array,
): string {
  for (let copy = 1; ; copy++) {
    const name = nameOfCopy(copy);
    if (createFile(join(folder, name), content)) return name;
  }
}

/** False when the path is taken. A write that fails leaves nothing. */
export function createFile(path: string, content: string | Uint8Array): boolean {
  let file: number;
  try {
    file = openSync(path, 'wx');
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EEXIST') return false;
    throw error;
  }
  try {
    writeFileSync(file, content);
    return true;
  } catch (error) {
    rmSync(path, { force: true });
    throw error;
  } finally {
    closeSync(file);
  }
}
