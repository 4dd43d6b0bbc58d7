import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { writeIfFree } from '../memory/database.ts';
import { lockAlone, shareLock } from '../memory/file-lock.ts';
import { adoptStrayAudio } from '../memory/stray-audio.ts';
import type { Workbench } from './workbench.ts';

/** Recordings that began while another program held the library's lock, and so have audio but no meeting yet. */

const RETRY_MS = 200;

/** Shared by the processes that have such a recording. */
const unlistedLock = (home: string): string => join(home, 'unlisted.lock');

/** Runs `list` once the library is free. Until then, no process adopts audio. */
export async function listLater({ home, library, events }: Workbench, list: () => void): Promise<void> {
  const lock = shareLock(unlistedLock(home));
  const message =
    'Another program is using the library. The recording goes on, and is listed once that ends.';
  events.emit('notice', { level: 'info', code: 'listed-later', message });
  try {
    do {
      await sleep(RETRY_MS);
      if (!library.db.open) throw new DOMException('The next start lists the recording.', 'AbortError');
    } while (!writeIfFree(library.db, 0, list));
  } finally {
    lock.close();
  }
}

/** Lists those whose process ended first. Call it under the library's write lock. */
export function adoptUnlisted({ home, library }: Workbench): void {
  const lock = existsSync(unlistedLock(home)) && lockAlone(unlistedLock(home), 0);
  if (!lock) return;
  try {
    adoptStrayAudio(library.db, library.meetings, home);
  } finally {
    lock.close();
  }
}
