import { UNDO_DELETE_MS } from '../../shared/limits.ts';
import type { StoredJob } from '../memory/jobs.ts';
import type { Recorder } from '../recording/recorder.ts';
import { expireAudio } from './keep-audio.ts';
import type { JobQueue } from './queue.ts';
import type { Workbench } from './workbench.ts';

/** The library counts as idle after this long with no change. */
const IDLE_MS = 2 * 60_000;
const RETENTION_CHECK_MS = 60 * 60_000;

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
    for (const id of library.meetings.hiddenBefore(Date.now() - UNDO_DELETE_MS)) this.erase(id);
    expireAudio(this.#workbench);
    const jobs = library.atomically(() => {
      const found = this.#queue
        .abandoned()
        .filter((job) => isWanted(job) && library.meetings.find(job.meetingId));
      for (const { meetingId, task } of found) this.#queue.claim(meetingId, task);
      return found;
    });
    for (const { meetingId, task } of jobs) this.#queue.watch(this.#queue.run(meetingId, task));
    return jobs.length;
  }

  /** For a host that stays open. */
  start(): void {
    const { events } = this.#workbench;
    this.recover(({ task }) => task.work !== 'polish');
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
    const expire = (): void => {
      expireAudio(this.#workbench);
      this.#after('retention', RETENTION_CHECK_MS, expire);
    };
    expire();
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
    this.#workbench.audio.remove(meetingId);
    this.#workbench.library.meetings.erase(meetingId);
  }

  close(): void {
    for (const timer of this.#timers.values()) clearTimeout(timer);
    for (const meetingId of this.#hidden) this.erase(meetingId);
  }

  #polishOne(): void {
    if (this.#recorder.status().state !== 'idle' || this.#queue.list().length > 0) return;
    const first = this.#queue.abandoned().find(({ task }) => task.work === 'polish');
    this.recover(({ meetingId }) => meetingId === first?.meetingId);
  }

  #after(name: string, ms: number, action: () => void): void {
    clearTimeout(this.#timers.get(name));
    this.#timers.set(name, setTimeout(() => this.#queue.watch(Promise.resolve().then(action)), ms).unref());
  }
}
