import { rmSync, statSync } from 'node:fs';
import { appendFile, mkdir, rename, rm, utimes } from 'node:fs/promises';
import { extname, join, resolve } from 'node:path';
import type { Handlers } from '../../shared/contract.ts';
import { JiyaoError } from '../../shared/errors.ts';
import { MAX_MEDIA_BYTES } from '../../shared/limits.ts';
import type { Assistant } from '../assistant.ts';
import { pathsIn } from '../memory/files.ts';
import { formatBytes } from '../models/bytes.ts';

/** Another host may be receiving or inspecting a younger file. */
const ABANDONED_AFTER_MS = 60_000;

const folderOf = ({ home }: Assistant): string => resolve(home, 'uploads');

/** What a host left when it was killed before the file had a job. */
export function removeAbandonedUploads(assistant: Assistant): void {
  const isOld = (file: string): boolean =>
    Date.now() - (statSync(file, { throwIfNoEntry: false })?.ctimeMs ?? Infinity) > ABANDONED_AFTER_MS;
  for (const file of pathsIn(folderOf(assistant)).filter(isOld)) {
    if (!assistant.library.jobs.list().some(({ task }) => task.source?.path === file))
      rmSync(file, { force: true });
  }
}

/** One page's uploads. `discard` removes those that it did not finish. */
export function uploadsOf(assistant: Assistant): {
  commands: Handlers<'files.append' | 'files.import'>;
  discard(): void;
} {
  const folder = folderOf(assistant);
  const unfinished = new Set<string>();
  const partOf = (uploadId: string): string => join(folder, `${uploadId}.part`);

  async function append(part: string, bytes: Uint8Array): Promise<void> {
    if ((statSync(part, { throwIfNoEntry: false })?.size ?? 0) + bytes.length > MAX_MEDIA_BYTES)
      throw new JiyaoError('too-large', `A file may be ${formatBytes(MAX_MEDIA_BYTES)} at most.`);
    await mkdir(folder, { recursive: true, mode: 0o700 });
    await appendFile(part, bytes, { mode: 0o600 });
  }

  async function orRemove<Result>(file: string, work: Promise<Result>): Promise<Result> {
    try {
      return await work;
    } catch (error) {
      await rm(file, { force: true });
      throw error;
    }
  }

  return {
    commands: {
      'files.append': ({ uploadId, bytes }) => {
        unfinished.add(uploadId);
        return orRemove(partOf(uploadId), append(partOf(uploadId), bytes));
      },
      'files.import': async ({ uploadId, name, modifiedAt }) => {
        unfinished.delete(uploadId);
        const file = join(
          folder,
          uploadId +
            extname(name)
              .replaceAll(/[^.\w]/g, '')
              .slice(0, 16),
        );
        await rename(partOf(uploadId), file);
        const imported = utimes(file, new Date(), new Date(modifiedAt)).then(() =>
          assistant.importFile(file, { name, removeWhenDone: true }),
        );
        return { meetingId: await orRemove(file, imported) };
      },
    },
    discard: () => {
      for (const uploadId of unfinished) void rm(partOf(uploadId), { force: true }).catch(() => {});
    },
  };
}
