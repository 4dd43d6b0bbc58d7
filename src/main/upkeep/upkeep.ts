import { existsSync, rmSync } from 'node:fs';
import PQueue from 'p-queue';
import { causeOf, DAMAGED_LIBRARY, JiyaoError, toProblem } from '../../shared/errors.ts';
import type { SpawnChild } from '../engines/child.ts';
import { againIfLost, SupervisedWorker } from '../engines/supervisor.ts';
import { upkeepApi } from '../engines/upkeep-api.ts';
import type { Events } from '../events.ts';
import { healthOf, markDamaged } from '../memory/damage.ts';
import { beforeEachWrite, type Database } from '../memory/database.ts';
import { createPrivately, scrubPermit } from '../memory/files.ts';
import { isScrubDue, pendingErasures, scrub } from '../memory/scrub.ts';
import { isBackupDue, renewBackup } from './chores.ts';

const QUIET_MS = 1000;
/** How long chores wait for a pause in a stream of writes, such as a recording's. */
const PATIENCE_MS = 60_000;
const RETRY_MS = 60 * 60_000;
const HUNG_MS = 30 * 60_000;
/** A smaller library is scrubbed in less time than a worker takes to start. */
const QUICK_BYTES = 4 << 20;

const sizeOf = (db: Database): number =>
  Number(db.pragma('page_count', { simple: true })) * Number(db.pragma('page_size', { simple: true }));

interface Parts {
  home: string;
  events: Events;
  spawn: SpawnChild;
}

/**
 * Scrubs what was erased and renews the backup, soon after a write that calls for it. A scrub holds the write lock for
 * seconds in a large library, so it gives way to any process that writes, and that process then takes it over.
 */
export class Upkeep {
  readonly #parts: Parts;
  readonly #worker: SupervisedWorker<typeof upkeepApi>;
  readonly #turns = new PQueue({ concurrency: 1 });
  #db: Database | undefined;
  #timer: NodeJS.Timeout | undefined;
  #delayMs = QUIET_MS;
  #hasWritten = false;
  #isWatching = false;

  constructor(parts: Parts) {
    this.#parts = parts;
    this.#worker = new SupervisedWorker({
      name: 'upkeep',
      api: upkeepApi,
      spawn: parts.spawn,
      idleMs: 1,
      hasBreaker: false,
    });
  }

  follow(db: Database): void {
    this.#db = db;
    beforeEachWrite(db, () => {
      rmSync(scrubPermit(this.#parts.home), { force: true });
      this.#hasWritten = true;
      this.#schedule();
    });
  }

  /** For a host that stays open. Without it, the chores wait for `close`. */
  start(): void {
    this.#isWatching = true;
    this.#schedule();
  }

  /** Does what is due now. False when a scrub had to be put off. */
  finish(): Promise<boolean> {
    this.#hasWritten = false;
    return this.#doChores({ inBackground: false });
  }

  /** A process that only read leaves the chores to the next. */
  async close(): Promise<void> {
    this.#isWatching = false;
    clearTimeout(this.#timer);
    // A last write, such as a cancelled answer's, stops the scrub, and no other process takes it over.
    while (this.#hasWritten) await this.finish().catch((error: unknown) => this.#report(error));
    await this.#turns.onIdle();
    this.#worker.stop();
  }

  #schedule(): void {
    if (this.#isWatching) this.#timer ??= setTimeout(() => void this.#run(), this.#delayMs).unref();
  }

  async #run(): Promise<void> {
    try {
      const isDone = await this.#doChores({ inBackground: true });
      this.#delayMs = isDone ? QUIET_MS : Math.min(2 * this.#delayMs, PATIENCE_MS);
    } catch (error) {
      this.#delayMs = RETRY_MS;
      this.#report(error);
    }
    this.#timer = undefined;
    if (this.#delayMs > QUIET_MS) this.#schedule();
  }

  #doChores({ inBackground }: { inBackground: boolean }): Promise<boolean> {
    const [{ home }, db] = [this.#parts, this.#db];
    if (!db) return Promise.resolve(true);
    const chores = async (): Promise<boolean> => {
      if (isScrubDue(db, home)) {
        if (!inBackground && sizeOf(db) < QUICK_BYTES) scrub(home);
        else await againIfLost(() => this.#scrubInWorker());
      } else if (isBackupDue(home)) {
        // A backup holds no lock, so only a host's own work would wait for it.
        if (inBackground)
          await againIfLost(() => this.#worker.call('backup', { home }, { timeoutMs: HUNG_MS }));
        else renewBackup(home);
      }
      return pendingErasures(db).length === 0;
    };
    return this.#turns.add(chores).catch((error: unknown) => Promise.reject(this.#explain(error)));
  }

  async #scrubInWorker(): Promise<void> {
    const { home } = this.#parts;
    const permit = createPrivately(scrubPermit(home));
    try {
      await this.#worker.call('scrub', { home }, { timeoutMs: HUNG_MS });
    } catch (error) {
      // Without its permit, it has only given way.
      if (existsSync(permit)) throw error;
    }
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
