import PQueue from 'p-queue';
import type { Job } from '../../shared/activity.ts';
import { JiyaoError, toProblem } from '../../shared/errors.ts';
import type { StoredJob, Task } from '../memory/jobs.ts';
import type { Lease } from '../memory/lease.ts';
import { expireAudio, keepAudio, removeTemporarySource } from './keep-audio.ts';
import type { Live, Run, Workbench } from './workbench.ts';

interface Active {
  job: Job;
  task: Task;
  isRecording: boolean;
  controller: AbortController;
  /** Never rejects. */
  finished: Promise<void>;
}

/** The reason given to a job that should be taken up again later. */
const POSTPONED = new JiyaoError('postponed', 'Stopped. The work so far is kept.');
const CANCELLED = new JiyaoError('cancelled', 'Cancelled.');

/** Runs the stored jobs of this process: live recordings at once, and the rest one at a time behind them. */
export class JobQueue {
  readonly #workbench: Workbench;
  readonly #lease: Lease;
  readonly #background = new PQueue({ concurrency: 1 });
  readonly #active = new Map<string, Active>();

  constructor(workbench: Workbench, lease: Lease) {
    this.#workbench = workbench;
    this.#lease = lease;
  }

  /** What the user is waiting for: neither idle-time work nor a recording that goes on. */
  list(): Job[] {
    const shown = [...this.#active.values()].filter(
      ({ task, isRecording }) => task.work !== 'polish' && !isRecording,
    );
    return shown.map(({ job }) => ({ ...job }));
  }

  /** Jobs that no living process is doing. */
  abandoned(): StoredJob[] {
    return this.#workbench.library.jobs.list().filter(({ lease }) => !this.#lease.isHeld(lease));
  }

  /** Stores a job as this process's. From here on it survives a crash. */
  claim(meetingId: string, task: Task): void {
    const { library } = this.#workbench;
    library.atomically(() => {
      this.requireFree(meetingId);
      library.jobs.put({ meetingId, task, lease: this.#lease.take() });
    });
  }

  requireFree(meetingId: string): void {
    const jobs = this.#workbench.library.jobs.list().filter((job) => job.meetingId === meetingId);
    if (jobs.some(({ task, lease }) => task.work !== 'polish' && this.#lease.isHeld(lease))) {
      throw new JiyaoError('busy', 'Jiyao is still recording or processing this meeting.');
    }
  }

  /** Runs a claimed job. Resolves when the notes are final; compression may still follow. */
  run(meetingId: string, task: Task, live?: Live): Promise<void> {
    const before = this.#active.get(meetingId)?.finished;
    if (task.work !== 'polish') this.postponeIdleWork();
    const controller = new AbortController();
    const job: Job = {
      meetingId,
      title: this.#workbench.library.meetings.get(meetingId).title || (task.source?.name ?? ''),
      stage: 'queued',
      progress: null,
    };
    const run: Run = {
      meetingId,
      task,
      live,
      signal: controller.signal,
      report: (stage, progress = null) => {
        Object.assign(job, { stage, progress });
        this.#announce();
      },
      yieldToLive: () => this.#yieldToLive(controller.signal),
    };

    const ready = Promise.withResolvers<void>();
    const finished = this.#work(run, before, ready.resolve)
      .catch(ready.reject)
      .finally(() => {
        if (this.#active.get(meetingId)?.job === job) this.#active.delete(meetingId);
        this.#announce();
      });
    const active = { job, task, isRecording: live !== undefined, controller, finished };
    this.#active.set(meetingId, active);
    void live?.take.ended.then(() => {
      active.isRecording = false;
      this.#announce();
    });
    this.#announce();
    return ready.promise;
  }

  /** For a job that nobody waits for: its failure becomes a notice. */
  watch(ready: Promise<unknown>): void {
    ready.catch((error: unknown) => {
      const problem = toProblem(error);
      if (error !== POSTPONED && problem.code !== 'cancelled')
        this.#workbench.events.emit('notice', { level: 'error', ...problem });
    });
  }

  async cancel(meetingId: string): Promise<void> {
    const active = this.#active.get(meetingId);
    active?.controller.abort(CANCELLED);
    await active?.finished;
  }

  postponeIdleWork(): void {
    for (const { task, controller } of this.#active.values())
      if (task.work === 'polish') controller.abort(POSTPONED);
  }

  async idle(): Promise<void> {
    while (this.#active.size > 0)
      await Promise.all([...this.#active.values()].map(({ finished }) => finished));
  }

  /** Stops every job where it is. The next start goes on from there. */
  async close(): Promise<void> {
    for (const { controller } of this.#active.values()) controller.abort(POSTPONED);
    await this.idle();
  }

  async #work(run: Run, before: Promise<void> | undefined, onReady: () => void): Promise<void> {
    const { library } = this.#workbench;
    const { meetingId, task, signal, live } = run;
    const steps = async (): Promise<void> => {
      await before;
      const { processMeeting } = await import('./process-meeting.ts');
      signal.throwIfAborted();
      await processMeeting(this.#workbench, run);
      onReady();
      if (live) library.jobs.put({ meetingId, task: { work: 'polish', choices: task.choices }, lease: null });
      await keepAudio(this.#workbench, run).catch((error: unknown) => {
        signal.throwIfAborted();
        this.watch(Promise.reject(error));
      });
    };
    try {
      await (live ? steps() : this.#inTurn(steps, signal));
    } catch (error) {
      if (signal.reason === POSTPONED) library.jobs.put({ meetingId, task, lease: null });
      else await this.#giveUp(run);
      throw signal.aborted ? signal.reason : error;
    }
    library.jobs.remove(meetingId, task.work);
    removeTemporarySource(task);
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

  /** A failed import leaves nothing, as its file is still there. A recording is kept, to be completed later. */
  async #giveUp({ meetingId, task, live }: Run): Promise<void> {
    const { library, audio } = this.#workbench;
    await live?.take.ended;
    library.jobs.remove(meetingId, task.work);
    removeTemporarySource(task);
    if (library.meetings.find(meetingId)?.state !== 'processing') return;
    if (!task.source) return void library.meetings.update(meetingId, { state: 'unprocessed' });
    audio.remove(meetingId);
    library.meetings.erase(meetingId);
  }

  async #yieldToLive(signal: AbortSignal): Promise<void> {
    const live = [...this.#active.values()].filter(({ isRecording }) => isRecording);
    if (live.length === 0 || signal.aborted) return;
    const aborted = new Promise((resolve) => signal.addEventListener('abort', resolve));
    await Promise.race([aborted, Promise.all(live.map(({ finished }) => finished))]);
  }

  #announce(): void {
    this.#workbench.events.emit('jobs.changed', this.list());
  }
}
