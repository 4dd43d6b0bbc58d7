import { once } from 'node:events';
import PQueue from 'p-queue';
import type { Job } from '../../shared/activity.ts';
import { JiyaoError, toProblem } from '../../shared/errors.ts';
import { againIfLost } from '../engines/supervisor.ts';
import type { StoredJob, Task } from '../memory/jobs.ts';
import type { Lease } from '../memory/lease.ts';
import type { Take } from '../recording/take.ts';
import { giveUp } from './give-up.ts';
import { expireAudio, keepAudio } from './keep-audio.ts';
import { removeTemporarySource } from './source-file.ts';
import type { Live, Run, Workbench } from './workbench.ts';

interface Active extends Run, Pick<Job, 'stage' | 'progress'> {
  take: Take | undefined;
  controller: AbortController;
  /** Never rejects. */
  finished: Promise<void>;
}

/** The reason given to a job that should be taken up again later. */
const POSTPONED = new JiyaoError('postponed', 'Stopped. The work so far is kept.');
const CANCELLED = new JiyaoError('cancelled', 'Cancelled.');

const isRecording = ({ take }: Active): boolean => take?.isEnded === false;
const allFinished = (jobs: Active[]): Promise<unknown> => Promise.all(jobs.map(({ finished }) => finished));

/** Runs the stored jobs of this process: live recordings at once, and the rest one at a time behind them. */
export class JobQueue {
  readonly #workbench: Workbench;
  readonly #lease: Lease;
  readonly #background = new PQueue({ concurrency: 1 });
  readonly #active = new Set<Active>();
  #isClosed = false;

  constructor(workbench: Workbench, lease: Lease) {
    this.#workbench = workbench;
    this.#lease = lease;
  }

  /** What the user is waiting for: neither idle-time work nor a recording that goes on. */
  list(): Job[] {
    return [...this.#active]
      .filter((job) => job.task.work !== 'polish' && !isRecording(job))
      .map(({ meetingId, task, stage, progress }) => {
        const title = this.#workbench.library.meetings.find(meetingId)?.title || (task.source?.name ?? '');
        return { meetingId, title, stage, progress };
      });
  }

  /** Jobs that no living process is doing. */
  abandoned(): StoredJob[] {
    return this.#workbench.library.jobs.list().filter((job) => !this.#isBeingDone(job));
  }

  /** Stores a job as this process's, to be run at once. From here on it survives a crash. */
  claim(meetingId: string, task: Task): void {
    const { library } = this.#workbench;
    library.atomically(() => {
      this.requireFree(meetingId);
      library.jobs.put({ meetingId, task, lease: this.#lease.take() });
    });
  }

  /** This process's idle-time work gives way by itself. With `evenOfIdleWork`, another's counts as busy. */
  requireFree(meetingId: string, { evenOfIdleWork = false } = {}): void {
    const counts = ({ task, lease }: StoredJob): boolean =>
      task.work !== 'polish' || (evenOfIdleWork && lease !== this.#lease.id);
    const jobs = this.#workbench.library.jobs.list().filter((job) => job.meetingId === meetingId);
    if (jobs.some((job) => counts(job) && this.#isBeingDone(job)))
      throw new JiyaoError('busy', 'Jiyao is still recording or processing this meeting.');
  }

  /**
   * Runs a claimed job: beside its `take` if it is `live`, and otherwise after it. Resolves when the notes are final.
   * Compression may still follow, and its failure becomes a notice.
   */
  run(meetingId: string, task: Task, take?: Take, live?: Live): Promise<void> {
    for (const other of this.#active)
      if (other.task.work === 'polish' && task.work !== 'polish') other.controller.abort(POSTPONED);
    const before = allFinished(this.#jobsOf(meetingId));
    const [controller, ready] = [new AbortController(), Promise.withResolvers<void>()];
    let isReady = false;
    if (this.#isClosed) controller.abort(POSTPONED);
    const job: Active = {
      meetingId,
      task,
      take,
      live,
      controller,
      signal: controller.signal,
      stage: 'queued',
      progress: null,
      report: (stage, progress = null) => {
        Object.assign(job, { stage, progress });
        this.#announce();
      },
      yieldToLive: () => this.#yieldToLive(controller.signal),
      finished: before
        .then(() => this.#work(job, () => ((isReady = true), ready.resolve())))
        .catch((error: unknown) => (isReady ? this.#report(error) : ready.reject(error)))
        .finally(() => {
          this.#active.delete(job);
          this.#announce();
        }),
    };
    this.#active.add(job);
    void take?.ended.then(() => this.#announce());
    this.#announce();
    return ready.promise;
  }

  /** For work that nobody waits for: its failure becomes a notice. */
  watch(work: Promise<unknown>): void {
    work.catch((error: unknown) => this.#report(error));
  }

  /** A recording that goes on is stopped at the recorder, not here. */
  async cancel(meetingId: string): Promise<void> {
    const jobs = this.#jobsOf(meetingId).filter((job) => !isRecording(job));
    for (const { controller } of jobs) controller.abort(CANCELLED);
    await allFinished(jobs);
  }

  async idle(): Promise<void> {
    while (this.#active.size > 0) await allFinished([...this.#active]);
  }

  /** Stops every job where it is. The next start goes on from there. */
  async close(): Promise<void> {
    this.#isClosed = true;
    for (const { controller } of this.#active) controller.abort(POSTPONED);
    await this.idle();
  }

  #jobsOf(meetingId: string): Active[] {
    return [...this.#active].filter((job) => job.meetingId === meetingId);
  }

  /** On a full disk a job can end without letting go of its row, so this process goes by what it runs. */
  #isBeingDone({ meetingId, task, lease }: StoredJob): boolean {
    if (lease !== this.#lease.id) return this.#lease.isHeld(lease);
    return this.#jobsOf(meetingId).some((job) => job.task.work === task.work);
  }

  async #work(job: Active, onReady: () => void): Promise<void> {
    const { library } = this.#workbench;
    const { meetingId, task, signal, take, live } = job;
    const steps = async (): Promise<void> => {
      const { processMeeting } = await import('./process-meeting.ts');
      signal.throwIfAborted();
      await processMeeting(this.#workbench, job);
      onReady();
      await againIfLost(() => keepAudio(this.#workbench, job));
    };
    try {
      if (!live) await take?.ended;
      await (live ? steps() : this.#inTurn(steps, signal));
    } catch (error) {
      await take?.ended;
      if (signal.reason === POSTPONED) library.jobs.release(meetingId, task.work);
      else giveUp(this.#workbench, job, error);
      throw signal.aborted ? signal.reason : error;
    }
    removeTemporarySource(task);
    library.jobs.remove(meetingId, task.work);
    expireAudio(this.#workbench);
  }

  /** An abort takes a waiting job out of the queue, but a running one is waited for until it has stopped. */
  async #inTurn(steps: () => Promise<void>, signal: AbortSignal): Promise<void> {
    let running: Promise<void> | undefined;
    try {
      await this.#background.add(() => (running = steps()), { signal });
    } finally {
      await running;
    }
  }

  async #yieldToLive(signal: AbortSignal): Promise<void> {
    const live = [...this.#active].filter((job) => job.live && isRecording(job));
    if (live.length > 0 && !signal.aborted) await Promise.race([once(signal, 'abort'), allFinished(live)]);
  }

  #report(error: unknown): void {
    const problem = toProblem(error);
    if (error !== POSTPONED && problem.code !== 'cancelled')
      this.#workbench.events.emit('notice', { level: 'error', ...problem });
  }

  #announce(): void {
    this.#workbench.events.emit('jobs.changed', this.list());
  }
}
