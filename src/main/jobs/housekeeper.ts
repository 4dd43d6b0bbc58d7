import { UNDO_DELETE_MS } from '../../shared/limits.ts';
import type { StoredJob } from '../memory/jobs.ts';
import type { Recorder } from '../recording/recorder.ts';
import { expireAudio } from './keep-audio.ts';
import type { JobQueue } from './queue.ts';
import { removeTemporarySource } from './source-file.ts';
import { adoptUnlisted } from './unlisted.ts';
import type { Workbench } from './workbench.ts';

/** The library counts as idle after this long with no change. */
const IDLE_MS = 2 * 60_000;
const RETENTION_CHECK_MS = 60 * 60_000;
const ORPHAN_CHECK_MS = 60_000;

/** A job that was put off or has failed holds no lease, and waits for the next start. */
const isOrphan = ({ task, lease }: StoredJob): boolean => lease !== null && task.work !== 'polish';

/** The work that nobody asks for: recovery, erasing after the undo period, retention, and the idle-time pass. */
export class Housekeeper {
  readonly #workbench: Workbench;
  readonly #queue: JobQueue;
  readonly #recorder: Recorder;
  readonly #timers = new Map<string, NodeJS.Timeout>();
  readonly #hidden = new Set<string>();

  constructor(workbench: Workbench, queue: JobQueue, recorder: Recorder) {
    this.#workbench = workbench;
    this.#queue = queue;
    this.#recorder = recorder;
  }

  /** Takes up the chosen jobs of processes that died or quit, and gives their number. */
  recover(isWanted: (job: StoredJob) => boolean): number {
    const { library } = this.#workbench;
    this.#eraseOverdue();
    const jobs = library.atomically(() => {
      adoptUnlisted(this.#workbench);
      const found = this.#abandoned().filter(isWanted);
      for (const { meetingId, task } of found) {
        this.#queue.claim(meetingId, task);
        if (library.meetings.get(meetingId).state === 'recording')
          library.meetings.update(meetingId, { state: 'processing' });
      }
      return found;
    });
    for (const { meetingId, task } of jobs) this.#queue.watch(this.#queue.run(meetingId, task));
    return jobs.length;
  }

  /** For a host that stays open. */
  start(): void {
    const { events } = this.#workbench;
    this.attempt(() => this.recover(({ task }) => task.work !== 'polish'));
    this.attempt(() => expireAudio(this.#workbench));
    this.#every('retention', RETENTION_CHECK_MS, () => expireAudio(this.#workbench));
    // A command that shares the library may die while this host stays open.
    this.#every('orphans', ORPHAN_CHECK_MS, () => {
      this.#eraseOverdue();
      if (this.#abandoned().some(isOrphan)) this.recover(isOrphan);
    });
    const awaitIdle = (): void => this.#after('idle', IDLE_MS, () => this.#polishOne());
    for (const name of [
      'meeting.changed',
      'segments.changed',
      'item.changed',
      'recording.changed',
    ] as const) {
      events.on(name, awaitIdle);
    }
    awaitIdle();
  }

  /** On a full or read-only disk, such work fails with a notice and the host stays up. */
  attempt(action: () => unknown): void {
    this.#queue.watch(new Promise((resolve) => resolve(action())));
  }

  async deleteWithUndo(meetingId: string): Promise<void> {
    const { library } = this.#workbench;
    if (this.#recorder.status().meetingId === meetingId) this.#recorder.stopNow();
    library.meetings.get(meetingId);
    await this.#queue.cancel(meetingId);
    this.#queue.requireFree(meetingId);
    // A cancelled import is already gone.
    if (!library.meetings.find(meetingId)) return;
    library.meetings.hide(meetingId);
    this.#hidden.add(meetingId);
    this.#after(meetingId, UNDO_DELETE_MS, () => this.erase(meetingId));
  }

  restore(meetingId: string): void {
    clearTimeout(this.#timers.get(meetingId));
    this.#hidden.delete(meetingId);
    this.#workbench.library.meetings.restore(meetingId);
  }

  /** The audio goes first: a meeting that is still listed can be deleted again, but a stray file cannot. */
  erase(meetingId: string): void {
    this.#hidden.delete(meetingId);
    for (const job of this.#workbench.library.jobs.list())
      if (job.meetingId === meetingId) removeTemporarySource(job.task);
    this.#workbench.audio.remove(meetingId);
    this.#workbench.library.meetings.erase(meetingId);
  }

  close(): void {
    for (const timer of this.#timers.values()) clearTimeout(timer);
    for (const meetingId of this.#hidden) this.erase(meetingId);
  }

  /** What another process deleted. This one's own wait for their timers, which a change of the clock does not move. */
  #eraseOverdue(): void {
    for (const id of this.#workbench.library.meetings.hiddenBefore(Date.now() - UNDO_DELETE_MS))
      if (!this.#hidden.has(id)) this.erase(id);
  }

  #polishOne(): void {
    if (this.#recorder.status().state !== 'idle' || this.#queue.list().length > 0) return;
    const first = this.#abandoned().find(({ task }) => task.work === 'polish');
    if (first) this.recover(({ meetingId, task }) => meetingId === first.meetingId && task.work === 'polish');
  }

  /** A deleted meeting's jobs wait for it to be restored or erased. */
  #abandoned(): StoredJob[] {
    return this.#queue
      .abandoned()
      .filter(({ meetingId }) => this.#workbench.library.meetings.find(meetingId));
  }

  #after(name: string, ms: number, action: () => unknown): void {
    clearTimeout(this.#timers.get(name));
    this.#timers.set(name, setTimeout(() => this.attempt(action), ms).unref());
  }

  #every(name: string, ms: number, action: () => unknown): void {
    this.#timers.set(name, setInterval(() => this.attempt(action), ms).unref());
  }
}
