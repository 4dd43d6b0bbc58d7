import { causeOf, DAMAGED_LIBRARY, JiyaoError, toProblem } from '../../shared/errors.ts';
import type { SpawnChild } from '../engines/child.ts';
import { SupervisedWorker } from '../engines/supervisor.ts';
import { upkeepApi } from '../engines/upkeep-api.ts';
import type { Events } from '../events.ts';
import { healthOf, markDamaged } from '../memory/damage.ts';
import { beforeEachWrite, type Database } from '../memory/database.ts';
import { isScrubDue } from '../memory/scrub.ts';
import { doChores, isBackupDue } from './chores.ts';

const QUIET_MS = 1000;
/** How long chores wait for a pause in a stream of writes, such as a recording's. */
const PATIENCE_MS = 60_000;
const RETRY_MS = 60 * 60_000;
const HUNG_MS = 30 * 60_000;

interface Parts {
  home: string;
  events: Events;
  spawn: SpawnChild;
}

/**
 * Runs the chores in a worker, soon after a write that calls for them. A scrub holds the write lock for seconds in a
 * large library, so a write of this process does not wait for one: it kills the worker, which starts again later.
 */
export class Upkeep {
  readonly #parts: Parts;
  readonly #worker: SupervisedWorker<typeof upkeepApi>;
  #db: Database | undefined;
  #timer: NodeJS.Timeout | undefined;
  #running: keyof typeof upkeepApi | undefined;
  #delayMs = QUIET_MS;
  #hasWritten = false;
  #isWatching = false;

  constructor(parts: Parts) {
    this.#parts = parts;
    this.#worker = new SupervisedWorker({ name: 'upkeep', api: upkeepApi, spawn: parts.spawn, idleMs: 1 });
  }

  follow(db: Database): void {
    this.#db = db;
    beforeEachWrite(db, () => {
      this.#hasWritten = true;
      if (this.#running === 'scrub') this.#worker.stop();
      else this.#schedule(this.#delayMs);
    });
  }

  /** For a host that stays open. Without it, the chores wait for `close`. */
  start(): void {
    this.#isWatching = true;
    this.#schedule(QUIET_MS);
  }

  /** Does what is due, here and now. */
  finish(): void {
    this.#worker.stop();
    this.#hasWritten = false;
    try {
      doChores(this.#parts.home);
    } catch (error) {
      throw this.#explain(error);
    }
  }

  /** A process that only read leaves the chores to the next. */
  close(): void {
    this.#isWatching = false;
    clearTimeout(this.#timer);
    this.#worker.stop();
    try {
      if (this.#hasWritten) this.finish();
    } catch (error) {
      this.#report(error);
    }
  }

  #schedule(ms: number): void {
    if (!this.#isWatching || this.#running) return;
    this.#timer ??= setTimeout(() => void this.#run(), ms).unref();
  }

  async #run(): Promise<void> {
    const [{ home }, db] = [this.#parts, this.#db];
    this.#timer = undefined;
    if (!db) return;
    try {
      this.#running = isScrubDue(db, home) ? 'scrub' : isBackupDue(home) ? 'backup' : undefined;
      if (!this.#running) return;
      await this.#worker.call(this.#running, { home }, { timeoutMs: HUNG_MS });
      this.#delayMs = QUIET_MS;
    } catch (error) {
      const isInterrupted = toProblem(error).code === 'cancelled';
      this.#delayMs = isInterrupted ? Math.min(2 * this.#delayMs, PATIENCE_MS) : RETRY_MS;
      if (!isInterrupted) this.#report(this.#explain(error));
    } finally {
      this.#running = undefined;
    }
    // Something may have been erased meanwhile.
    this.#schedule(this.#delayMs);
  }

  /** For damage that a command came upon. */
  noteDamage(): void {
    const { home, events } = this.#parts;
    markDamaged(home);
    events.emit('library.changed', healthOf(home));
  }

  #explain(error: unknown): JiyaoError {
    const { code, message } = toProblem(error);
    if (code !== DAMAGED_LIBRARY.code) {
      return new JiyaoError(
        'upkeep-failed',
        `Cannot back up the library, or clear it of the last traces of what was erased: ${causeOf(error)}. Jiyao will try again.`,
      );
    }
    this.noteDamage();
    return new JiyaoError(code, message);
  }

  #report(error: unknown): void {
    this.#parts.events.emit('notice', { level: 'error', ...toProblem(error) });
  }
}
