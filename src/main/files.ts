import { createHash } from 'node:crypto';
import { realpathSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

/** Changes to files that hold up to a kill, a power cut, and Windows' refusal to touch a file that is open. */

const PATIENCE = { maxRetries: 8, retryDelay: 50 };

async function sync(path: string, flags: string): Promise<void> {
  const file = await open(path, flags);
  await file.sync().finally(() => file.close());
}

/** Resolves when the file's content would survive a power cut. */
export const syncFile = (path: string): Promise<void> => sync(path, 'r+');

/** The same for the names in a folder. Windows and some network drives refuse, and have no other way. */
export const syncFolder = (path: string): Promise<void> => sync(path, 'r').catch(() => {});

/** Removes a file or a folder, if it is there. FFmpeg may still be closing it, in its own process. */
export const remove = (path: string): void => rmSync(path, { recursive: true, force: true, ...PATIENCE });

/** Puts `source` in the place of `target`, which a virus scanner or another Jiyao may be reading for a moment. */
export async function replace(target: string, source: string): Promise<void> {
  await syncFile(source);
  for (let retries = 0; ; retries++) {
    try {
      renameSync(source, target);
      return await syncFolder(dirname(target));
    } catch (error) {
      const isHeld = /^E(?:PERM|BUSY|ACCES)$/.test((error as NodeJS.ErrnoException).code ?? '');
      if (!isHeld || retries === PATIENCE.maxRetries) throw error;
      await sleep(PATIENCE.retryDelay * (retries + 1));
    }
  }
}

const tagOf = (path: string): string =>
  createHash('sha256').update(basename(path)).digest('hex').slice(0, 10);

/**
 * For the user's folders: a kill leaves the old file or the new, and at worst a hidden one, which the next write with
 * the same `tag` clears.
 */
export function writeWhole(path: string, content: string | Uint8Array, tag = tagOf(path)): void {
  const old = statSync(path, { throwIfNoEntry: false });
  const target = old ? realpathSync(path) : path;
  const partial = join(dirname(target), `.jiyao-${tag}.partial`);
  try {
    rmSync(partial, { force: true });
    writeFileSync(partial, content, { flag: 'wx', flush: true, mode: old?.mode ?? 0o666 });
    renameSync(partial, target);
  } finally {
    rmSync(partial, { force: true });
  }
}
