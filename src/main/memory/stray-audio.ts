import { statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { format } from 'date-fns/format';
import { MeetingId } from '../../shared/meeting.ts';
import type { Database } from './database.ts';
import { pathsIn } from './files.ts';
import { Jobs } from './jobs.ts';
import type { Meetings, NewMeeting } from './meetings.ts';

/** Each meeting's folder of audio, by its id. */
export const audioFolders = (home: string): Map<string, string> =>
  new Map(
    pathsIn(join(home, 'audio'))
      .filter((path) => MeetingId.safeParse(basename(path)).success && statSync(path).isDirectory())
      .filter((path) => pathsIn(path).length > 0)
      .map((path) => [basename(path), path]),
  );

/** What can be said of a meeting that has no row, from its audio if it has any. */
export function headerFrom(folder: string | undefined): Omit<NewMeeting, 'state'> {
  const time = folder ? statSync(folder).mtime : new Date();
  return { startedAt: time.toISOString(), date: format(time, 'yyyy-MM-dd'), hasAudio: Boolean(folder) };
}

/** Makes a meeting, and a job to complete it, of all audio that belongs to none. Gives their ids. */
export function adoptStrayAudio(db: Database, meetings: Meetings, home: string): string[] {
  const known = new Set(db.prepare('SELECT id FROM meetings').pluck().all());
  const strays = [...audioFolders(home)].filter(([id]) => !known.has(id));
  for (const [meetingId, folder] of strays) {
    meetings.create({ ...headerFrom(folder), state: 'unprocessed' }, meetingId);
    new Jobs(db).put({ meetingId, task: { work: 'complete', choices: {} }, lease: null });
  }
  return strays.map(([id]) => id);
}
