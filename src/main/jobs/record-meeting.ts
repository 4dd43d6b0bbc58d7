import { toMs } from '../../shared/audio.ts';
import type { Gap } from '../../shared/meeting.ts';
import { writeIfFree } from '../memory/database.ts';
import type { Choices, Task } from '../memory/jobs.ts';
import { newMeetingId, type MeetingChange } from '../memory/meetings.ts';
import type { OpenMeeting } from '../recording/recorder.ts';
import { Room } from '../recording/room.ts';
import { Take } from '../recording/take.ts';
import { meetingTime } from './meeting-time.ts';
import type { JobQueue } from './queue.ts';
import { listLater } from './unlisted.ts';
import type { Live, Workbench } from './workbench.ts';

export interface RecordOptions extends Choices, Partial<Omit<Live, 'take'>> {
  date?: string | undefined;
  recordOnly?: boolean;
}

export interface RecordedMeeting extends OpenMeeting {
  /** Resolves when the recording has ended and its notes are final. */
  ready: Promise<void>;
}

/** Enough for another process's ordinary write, or for its scrub to give way. */
const START_WAIT_MS = 300;

/** Node keeps the time zone that it started in until TZ is touched, and the app may travel in the tray for weeks. */
function noticeTimeZone(): void {
  if (process.env.TZ === undefined) delete process.env.TZ;
}

/**
 * A new meeting for the recorder. Its job is stored first, so that a crash at any moment leaves it to be finished.
 * If the library stays locked, the audio does not wait for it.
 */
export function openMeeting(workbench: Workbench, queue: JobQueue, options: RecordOptions): RecordedMeeting {
  const room = new Room(workbench.home);
  const { library, audio, engines, events } = workbench;
  const { meetings } = library;
  const { template, recordOnly: isRecordOnlyUsual } = workbench.settings.get();
  const { date, wantsPartials = true, onWarm, recordOnly = isRecordOnlyUsual, ...choices } = options;
  const task: Task = { work: 'complete', isLive: !recordOnly, choices };
  noticeTimeZone();
  const [meetingId, time] = [newMeetingId(), meetingTime({ date, modified: new Date() })];
  const gaps: Gap[] = [];
  let take!: Take;

  const ending = (): MeetingChange => ({ state: 'processing', durationMs: toMs(take.length) });
  const run = (): Promise<void> =>
    queue.run(meetingId, task, take, recordOnly ? undefined : { take, wantsPartials, onWarm });

  function list(): void {
    meetings.create({ ...time, state: 'recording', hasAudio: true, template, gaps }, meetingId);
    queue.claim(meetingId, task);
    take ??= new Take(audio, meetingId);
    if (take.isEnded) meetings.update(meetingId, ending());
  }

  function runOnceListed(): Promise<void> {
    const listed = listLater(workbench, list);
    take = new Take(audio, meetingId);
    return listed.then(() => (events.emit('meeting.reloaded', { meetingId }), run()));
  }

  const ready = writeIfFree(library.db, START_WAIT_MS, list) ? run() : runOnceListed();
  const update = (change: MeetingChange): void =>
    void (meetings.find(meetingId) && meetings.update(meetingId, change));
  return {
    meetingId,
    take,
    room,
    recordOnly,
    ready,
    remoteHost: () => (meetings.find(meetingId)?.private ? null : engines.remoteHost(choices)),
    onGap: (gap) => (gaps.push(gap), update({ gaps })),
    onEnded: () => update(ending()),
  };
}
