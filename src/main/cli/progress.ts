import type { Job, Notice } from '../../shared/activity.ts';
import type { ModelProgress } from '../../shared/model.ts';
import type { Events } from '../events.ts';
import { formatBytes } from '../models/bytes.ts';

/** In a log, a task gets a line when it starts, and then at most one this often. */
const PLAIN_INTERVAL_MS = 10_000;
const BAR_CELLS = 20;

const JOB_STAGES: Partial<Record<Job['stage'], string>> = {
  transcribing: 'Transcribing',
  noting: 'Writing notes',
  compressing: 'Storing audio',
};

interface Task {
  label: string;
  /** From 0 to 1, where it is known. */
  share: number | null;
}

type Terminal = Pick<NodeJS.WriteStream, 'write' | 'isTTY' | 'columns'>;

const percent = (share: number): string => `${Math.floor(share * 100)}%`;

const bar = (share: number | null): string =>
  share === null
    ? ''
    : `${'█'.repeat(Math.max(0, share) * BAR_CELLS).padEnd(BAR_CELLS, '░')} ${percent(share).padStart(4)}  `;

function modelTask({ name, stage, doneBytes, totalBytes }: ModelProgress): Task {
  const verb = stage === 'downloading' ? 'Downloading' : 'Preparing';
  return { label: `${verb} ${name} (${formatBytes(totalBytes)})`, share: doneBytes / (totalBytes || 1) };
}

function jobTasks(jobs: Job[]): Task[] {
  return jobs.flatMap(({ stage, progress }) => {
    const label = JOB_STAGES[stage];
    return label ? [{ label, share: progress }] : [];
  });
}

function plainLines(output: Terminal): (tasks: Task[]) => void {
  let printedAt = new Map<string, number>();
  return (tasks) => {
    // Tasks that have ended are forgotten, so the next file announces them again.
    printedAt = new Map(tasks.map(({ label }) => [label, printedAt.get(label) ?? -Infinity]));
    for (const { label, share } of tasks) {
      const last = printedAt.get(label)!;
      if (performance.now() - last < PLAIN_INTERVAL_MS) continue;
      printedAt.set(label, performance.now());
      output.write(share && last > -Infinity ? `${label}: ${percent(share)}\n` : `${label}…\n`);
    }
  };
}

/** One line, erased when nothing runs, so that results and messages never land in the middle of it. */
function barLine(output: Terminal): (tasks: Task[]) => void {
  let shown = '';
  return ([task]) => {
    const line = (task ? bar(task.share) + task.label : '').slice(0, (output.columns || 80) - 1);
    if (line !== shown) output.write(`\r\x1b[K${line}\r`);
    shown = line;
  };
}

/** Shows downloads, jobs and notices on standard error, until the returned function is called. */
export function showProgress(events: Events, output: Terminal = process.stderr): () => void {
  const show = output.isTTY ? barLine(output) : plainLines(output);
  const models = new Map<string, Task>();
  let jobs: Task[] = [];
  // A job that has not moved yet is waiting for the model.
  const draw = (): void =>
    show([...models.values(), ...jobs.filter(({ share }) => share || models.size === 0)]);

  function onModel(progress: ModelProgress): void {
    if (progress.stage === 'done') models.delete(progress.id);
    else models.set(progress.id, modelTask(progress));
    draw();
  }
  function onJobs(current: Job[]): void {
    jobs = jobTasks(current);
    draw();
  }
  function onNotice({ level, message }: Notice): void {
    if (output.isTTY) show([]);
    output.write(`${level === 'error' ? 'jiyao: ' : ''}${message}\n`);
    draw();
  }

  events.on('models.progress', onModel).on('jobs.changed', onJobs).on('notice', onNotice);
  return () => {
    events.off('models.progress', onModel).off('jobs.changed', onJobs).off('notice', onNotice);
    show([]);
  };
}

export function withProgress<Result>(events: Events, work: () => Promise<Result>): Promise<Result> {
  const hide = showProgress(events);
  return work().finally(hide);
}
