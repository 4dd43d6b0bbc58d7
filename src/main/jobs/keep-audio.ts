import { rmSync } from 'node:fs';
import type { Task } from '../memory/jobs.ts';
import type { Run, Workbench } from './workbench.ts';

const DAY_MS = 24 * 60 * 60_000;

/** The last step of a job: the audio is compressed, unless the settings keep none. */
export async function keepAudio(
  workbench: Workbench,
  { meetingId, task, signal, report }: Run,
): Promise<void> {
  const { library, audio, settings } = workbench;
  if (settings.get().audioRetentionDays === 0) return;
  if (task.source?.isAudio) {
    report('compressing');
    await audio.keepImported(meetingId, task.source.path, signal);
    library.meetings.update(meetingId, { hasAudio: true });
  } else if (audio.rawLength(meetingId)) {
    report('compressing');
    await audio.compress(meetingId, signal);
  }
}

export function removeTemporarySource({ source }: Task): void {
  if (source?.isTemporary) rmSync(source.path, { force: true });
}

/** Applies the retention setting. Audio that a job still needs is never removed. */
export function expireAudio({ library, audio, settings }: Workbench): void {
  const days = settings.get().audioRetentionDays;
  if (days === null) return;
  const busy = library.jobs
    .list()
    .flatMap(({ meetingId, task }) => (task.work === 'polish' ? [] : meetingId));
  for (const { id, hasAudio, state, startedAt } of library.meetings.list()) {
    if (
      !hasAudio ||
      state !== 'ready' ||
      busy.includes(id) ||
      Date.now() - Date.parse(startedAt) < days * DAY_MS
    )
      continue;
    library.jobs.remove(id, 'polish');
    audio.remove(id);
    library.meetings.update(id, { hasAudio: false });
  }
}
