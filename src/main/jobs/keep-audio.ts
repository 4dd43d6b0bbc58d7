import { requireUnchanged } from './source-file.ts';
import type { Run, Workbench } from './workbench.ts';

const DAY_MS = 24 * 60 * 60_000;

/** The last step of a job: the audio is compressed, unless the settings keep none. */
export async function keepAudio(
  workbench: Workbench,
  { meetingId, task, signal, report }: Run,
): Promise<void> {
  const { library, audio, settings } = workbench;
  if (settings.get().audioRetentionDays === 0) return;
  if (task.source?.isAudio && !library.meetings.get(meetingId).hasAudio) {
    requireUnchanged(task.source);
    report('compressing');
    await audio.keepImported(meetingId, task.source.path, signal);
    library.meetings.update(meetingId, { hasAudio: true });
  } else if (audio.rawLength(meetingId)) {
    report('compressing');
    await audio.compress(meetingId, signal);
  }
}

/** Applies the retention setting. Audio that a job still needs is never removed. */
export function expireAudio({ library, audio, settings }: Workbench): void {
  const days = settings.get().audioRetentionDays;
  if (days === null) return;
  const busy = library.jobs
    .list()
    .flatMap(({ meetingId, task }) => (task.work === 'polish' ? [] : meetingId));
  for (const { id, hasAudio, state, startedAt } of library.meetings.list()) {
    // A clock that was set back makes an age negative.
    const isYoung = Math.max(0, Date.now() - Date.parse(startedAt)) < days * DAY_MS;
    if (!hasAudio || state !== 'ready' || isYoung || busy.includes(id)) continue;
    library.jobs.remove(id, 'polish');
    audio.remove(id);
    library.meetings.update(id, { hasAudio: false });
  }
}
