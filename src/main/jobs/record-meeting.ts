import { toMs } from '../../shared/audio.ts';
import type { Choices, Task } from '../memory/jobs.ts';
import type { OpenMeeting } from '../recording/recorder.ts';
import { Take } from '../recording/take.ts';
import { meetingTime } from './meeting-time.ts';
import type { JobQueue } from './queue.ts';
import type { Live, Workbench } from './workbench.ts';

export interface RecordOptions extends Choices, Partial<Omit<Live, 'take'>> {
  date?: string | undefined;
  recordOnly?: boolean;
}

export interface RecordedMeeting extends OpenMeeting {
  /** Resolves when the recording has ended and its notes are final. */
  ready: Promise<void>;
}

/** A new meeting for the recorder. Its job is stored first, so that a crash at any moment leaves it to be finished. */
export function openMeeting(workbench: Workbench, queue: JobQueue, options: RecordOptions): RecordedMeeting {
  const { library, audio, engines } = workbench;
  const settings = workbench.settings.get();
  const { date, wantsPartials = true, onWarm, recordOnly = settings.recordOnly, ...choices } = options;
  const task: Task = { work: 'complete', choices };

  const { meetingId, take } = library.atomically(() => {
    const time = meetingTime({ date, modified: new Date() });
    const { id } = library.meetings.create({
      ...time,
      state: 'recording',
      hasAudio: true,
      template: settings.template,
    });
    queue.claim(id, task);
    return { meetingId: id, take: new Take(audio, id) };
  });
  if (recordOnly) queue.postponeIdleWork();
  return {
    meetingId,
    take,
    recordOnly,
    remoteHost: () => (library.meetings.find(meetingId)?.private ? null : engines.remoteHost(choices)),
    ready: recordOnly
      ? take.ended.then(() => queue.run(meetingId, task))
      : queue.run(meetingId, task, { take, wantsPartials, onWarm }),
    onEnded: () =>
      void library.meetings.update(meetingId, { state: 'processing', durationMs: toMs(take.length) }),
  };
}
