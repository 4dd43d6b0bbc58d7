import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';

/**
 * Tells a living process's jobs from a dead one's. The lease is a file lock, which the system drops when its
 * holder dies, and which sleep, a busy CPU or a change of clock cannot make look stale.
 */
export class Lease {
  readonly #folder: string;
  readonly #id = randomUUID();
  #lock: Sqlite.Database | undefined;

  constructor(home: string) {
    this.#folder = join(home, 'leases');
  }

  /** This process's lease, taken on first use. */
  take(): string {
    if (!this.#lock) {
      mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
      this.#lock = this.#lockFile(this.#id);
    }
    return this.#id;
  }

  isHeld(id: string | null): boolean {
    if (id === this.#id) return true;
    if (id === null || !existsSync(join(this.#folder, id))) return false;
    try {
      this.#lockFile(id).close();
    } catch (error) {
      if (error instanceof Sqlite.SqliteError && error.code === 'SQLITE_BUSY') return true;
      throw error;
    }
    rmSync(join(this.#folder, id), { force: true });
    return false;
  }

  release(): void {
    this.#lock?.close();
    this.#lock = undefined;
    rmSync(join(this.#folder, this.#id), { force: true });
  }

  #lockFile(id: string): Sqlite.Database {
    const lock = new Sqlite(join(this.#folder, id), { timeout: 0 });
    try {
      return lock.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
    } catch (error) {
      lock.close();
      throw error;
    }
  }
}
