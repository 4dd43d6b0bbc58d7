import { toProblem } from '../../shared/errors.ts';
import type { Library } from '../memory/library.ts';
import { removeTemporarySource } from './source-file.ts';
import type { Run, Workbench } from './workbench.ts';

function hasEdits(library: Library, meetingId: string): boolean {
  const { userNotes, tags, segments, items } = library.meeting(meetingId);
  return (
    userNotes !== '' ||
    tags.length > 0 ||
    Object.values(library.meetings.edits(meetingId)).includes(true) ||
    segments.some(({ edited }) => edited) ||
    items.some(({ edited, origin }) => edited || origin === 'user')
  );
}

/**
 * Settles a job that failed or was cancelled. An import leaves nothing, as its file is still there, unless it failed
 * after the user had written in it. Any other meeting stays, and the next start tries again to complete it.
 */
export function giveUp({ library }: Workbench, { meetingId, task, signal }: Run, error: unknown): void {
  const meeting = library.meetings.find(meetingId);
  const isUnfinished = meeting !== undefined && meeting.state !== 'ready' && task.work !== 'polish';
  if (isUnfinished && task.source && (signal.aborted || !hasEdits(library, meetingId))) {
    removeTemporarySource(task);
    return library.meetings.erase(meetingId);
  }
  const isWorthRetrying =
    task.work === 'complete' &&
    !signal.aborted &&
    (isUnfinished || toProblem(error).code !== 'bad-recording');
  if (!isWorthRetrying) removeTemporarySource(task);
  library.atomically(() => {
    if (isWorthRetrying) library.jobs.release(meetingId, task.work);
    else library.jobs.remove(meetingId, task.work);
    if (isUnfinished) library.meetings.update(meetingId, { state: 'unprocessed' });
  });
}
