import { randomUUID } from 'node:crypto';
import { existsSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { z } from 'zod';
import { isLocked } from '../../shared/errors.ts';
import { lockAlone } from './file-lock.ts';
import { pathsIn } from './files.ts';

/**
 * Tells a living process's jobs from a dead one's. The lease is a file lock, which the system drops when its
 * holder dies, and which sleep, a busy CPU or a change of clock cannot make look stale.
 * Call `take` and `sweep` under the library's write lock, or one process may sweep a file that another is about to lock.
 */
export class Lease {
  readonly id = randomUUID();
  readonly #folder: string;
  #lock: Sqlite.Database | null = null;

  constructor(home: string) {
    this.#folder = join(home, 'leases');
  }

  take(): string {
    this.#lock ??= lockAlone(join(this.#folder, this.id));
    return this.id;
  }

  isHeld(id: string | null): boolean {
    if (id === null) return false;
    const file = join(this.#folder, id);
    let probe: Sqlite.Database | undefined;
    try {
      // It only reads, so two processes that look at once do not take each other for the holder.
      probe = new Sqlite(file, { readonly: true, timeout: 0 });
      probe.pragma('user_version');
      return false;
    } catch (error) {
      if (isLocked(error)) return true;
      if (!existsSync(file)) return false;
      throw error;
    } finally {
      probe?.close();
    }
  }

  /** Removes the leases of processes that died, and tells whether there were any. */
  sweep(): boolean {
    const ids = pathsIn(this.#folder).map((path) => basename(path));
    const dead = ids.filter((id) => z.uuid().safeParse(id).success && !this.isHeld(id));
    for (const id of dead) rmSync(join(this.#folder, id), { force: true });
    return dead.length > 0;
  }

  release(): void {
    if (!this.#lock) return;
    this.#lock.close();
    this.#lock = null;
    rmSync(join(this.#folder, this.id), { force: true });
  }
}
