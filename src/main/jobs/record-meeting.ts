import { toMs } from '../../shared/audio.ts';
import type { Choices, Task } from '../memory/jobs.ts';
import type { OpenMeeting } from '../recording/recorder.ts';
import { Room } from '../recording/room.ts';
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

/** Node keeps the time zone that it started in until TZ is touched, and the app may travel in the tray for weeks. */
function noticeTimeZone(): void {
  if (process.env.TZ === undefined) delete process.env.TZ;
}

/** A new meeting for the recorder. Its job is stored first, so that a crash at any moment leaves it to be finished. */
export function openMeeting(workbench: Workbench, queue: JobQueue, options: RecordOptions): RecordedMeeting {
  const room = new Room(workbench.home);
  const { library, audio, engines } = workbench;
  const settings = workbench.settings.get();
  const { date, wantsPartials = true, onWarm, recordOnly = settings.recordOnly, ...choices } = options;
  const task: Task = { work: 'complete', isLive: !recordOnly, choices };
  noticeTimeZone();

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
  return {
    meetingId,
    take,
    room,
    recordOnly,
    remoteHost: () => (library.meetings.find(meetingId)?.private ? null : engines.remoteHost(choices)),
    ready: queue.run(meetingId, task, take, recordOnly ? undefined : { take, wantsPartials, onWarm }),
    onGap: (gap) =>
      void library.meetings.update(meetingId, { gaps: [...library.meetings.get(meetingId).gaps, gap] }),
    onEnded: () =>
      void library.meetings.update(meetingId, { state: 'processing', durationMs: toMs(take.length) }),
  };
}
