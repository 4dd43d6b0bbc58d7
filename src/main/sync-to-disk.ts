import { open } from 'node:fs/promises';

async function sync(path: string, flags: string): Promise<void> {
  const file = await open(path, flags);
  await file.sync().finally(() => file.close());
}

/** Resolves when the file's content would survive a power cut. */
export const syncFile = (path: string): Promise<void> => sync(path, 'r+');

/** The same for the names in a folder. Windows and some network drives refuse, and have no other way. */
export const syncFolder = (path: string): Promise<void> => sync(path, 'r').catch(() => {});
