import type { Task } from '../memory/jobs.ts';
import type { JobQueue } from './queue.ts';
import type { Workbench } from './workbench.ts';

/** Does a part of a meeting again, or completes one that is not whole. It replaces any work that was interrupted. */
export function redo(
  { library }: Workbench,
  queue: JobQueue,
  meetingId: string,
  wanted: Task,
): Promise<void> {
  const task = library.atomically((): Task => {
    const { state } = library.meetings.get(meetingId);
    queue.requireFree(meetingId, { evenOfIdleWork: wanted.work === 'transcript' });
    const stored = library.jobs.list().flatMap((job) => (job.meetingId === meetingId ? job.task : []));
    const completing = stored.find(({ work }) => work === 'complete');
    const isWhole =
      state === 'ready' ||
      (state === 'processing' && !completing) ||
      (state === 'unprocessed' && wanted.work === 'transcript' && !completing?.source);
    const chosen: Task =
      isWhole && wanted.work !== 'complete' ? wanted : { ...completing, ...wanted, work: 'complete' };
    for (const { work, source } of stored)
      if (!source && (work !== 'polish' || chosen.work === 'transcript'))
        library.jobs.remove(meetingId, work);
    queue.claim(meetingId, chosen);
    return chosen;
  });
  return queue.run(meetingId, task);
}
