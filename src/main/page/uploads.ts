import { appendFile, mkdir, readdir, rename, rm, stat, utimes } from 'node:fs/promises';
import { extname, join } from 'node:path';
import type { Handlers } from '../../shared/contract.ts';
import type { Assistant } from '../assistant.ts';

const ABANDONED_AFTER_MS = 60 * 60_000;
const PARTIAL = '.part';

/** A page that closes in the middle of an upload leaves its partial file. */
async function removeAbandoned(folder: string): Promise<void> {
  for (const name of await readdir(folder)) {
    const file = join(folder, name);
    if (name.endsWith(PARTIAL) && Date.now() - (await stat(file)).mtimeMs > ABANDONED_AFTER_MS)
      await rm(file);
  }
}

export function uploadCommands(assistant: Assistant): Handlers<'files.append' | 'files.import'> {
  const folder = join(assistant.home, 'uploads');
  return {
    'files.append': async ({ uploadId, bytes }) => {
      await mkdir(folder, { recursive: true, mode: 0o700 });
      await appendFile(join(folder, uploadId + PARTIAL), bytes, { mode: 0o600 });
    },
    'files.import': async ({ uploadId, name, modifiedAt }) => {
      const file = join(
        folder,
        uploadId +
          extname(name)
            .replaceAll(/[^.\w]/g, '')
            .slice(0, 16),
      );
      await rename(join(folder, uploadId + PARTIAL), file);
      try {
        await removeAbandoned(folder);
        await utimes(file, new Date(), new Date(modifiedAt));
        return { meetingId: await assistant.importFile(file, { name, removeWhenDone: true }) };
      } catch (error) {
        await rm(file, { force: true });
        throw error;
      }
    },
  };
}
