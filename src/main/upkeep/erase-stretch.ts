import { join } from 'node:path';
import { JiyaoError } from '../../shared/errors.ts';
import type { Meeting } from '../../shared/meeting.ts';
import type { Stretch } from '../../shared/storage.ts';
import { isUntimed, reachOf, type Reach } from '../../shared/stretch.ts';
import type { JobQueue } from '../jobs/queue.ts';
import type { Workbench } from '../jobs/workbench.ts';
import { cut } from '../memory/cut.ts';
import { lockAlone } from '../memory/file-lock.ts';

type Bench = Workbench & { queue: JobQueue };

/** What would be erased. Throws if that is nothing, as the user then meant something else. */
export function plan(meeting: Meeting, stretch: Stretch): Reach {
  if (stretch.unit === 'ms' && isUntimed(meeting))
    throw new JiyaoError('no-times', 'This transcript has no times. Choose the stretch by its lines.');
  const reach = reachOf(meeting, stretch);
  if (reach.lines.length > 0 || reach.sound) return reach;
  throw new JiyaoError('empty-stretch', 'Nothing of this meeting lies in that stretch.');
}

/** One at a time: two would write the same audio file, and renumber each other's lines. */
export async function eraseStretch(bench: Bench, meetingId: string, stretch: Stretch): Promise<void> {
  const lock = lockAlone(join(bench.home, 'erasing.lock'));
  if (!lock) throw new JiyaoError('busy', 'Another stretch is being erased. Try again when that is done.');
  await erase(bench, meetingId, stretch).finally(() => lock.close());
}

/** The audio goes first: if this is interrupted, the lines are still on show, and can be erased again. */
async function erase(
  { library, audio, events, queue, settings }: Bench,
  meetingId: string,
  stretch: Stretch,
): Promise<void> {
  queue.requireFree(meetingId);
  plan(library.meeting(meetingId), stretch);
  // The idle-time pass has heard the words, and would write them back.
  await queue.cancel(meetingId);
  const reach = library.atomically(() => {
    queue.requireFree(meetingId, { evenOfIdleWork: true });
    if (library.jobs.list().some((job) => job.meetingId === meetingId && job.task.source))
      throw new JiyaoError(
        'unfinished-import',
        'The import of this meeting was interrupted. Complete it first.',
      );
    library.jobs.remove(meetingId, 'polish');
    return plan(library.meeting(meetingId), stretch);
  });

  if (reach.span) await audio.silence(meetingId, reach.span.startMs, reach.span.endMs);
  library.atomically(() => {
    queue.requireFree(meetingId, { evenOfIdleWork: true });
    // Read again, as the transcript may have been corrected or made anew meanwhile.
    cut(library, meetingId, reachOf(library.meeting(meetingId), stretch));
  });
  events.emit('meeting.cut', { meetingId });
  events.emit('meeting.reloaded', { meetingId });

  if (reach.lines.length === 0 || !library.meetings.get(meetingId).notesAuthor) return;
  const { refreshNotes } = await import('../notes/refresh.ts');
  // As no item cites the line any longer, this only writes the title, the summary and the topics again.
  await refreshNotes({
    library,
    meetingId,
    segmentId: reach.lines[0]!.id,
    settings: settings.get(),
    model: async () => null,
    urgency: 'import',
    signal: AbortSignal.any([]),
  });
}
