import type { Meeting } from '../../shared/meeting.ts';
import { Events } from '../events.ts';
import { Library } from '../memory/library.ts';
import type { Voice } from '../memory/voices.ts';
import { transcribe, type Source } from './transcribe.ts';
import type { Run, Workbench } from './workbench.ts';

/** Transcribes into a library that lives in memory: nothing is stored. */
export async function transcribeApart(
  workbench: Omit<Workbench, 'library'>,
  run: Omit<Run, 'meetingId'>,
  {
    sources,
    durationMs,
    knownVoices,
  }: { sources: Source[]; durationMs: number | null; knownVoices: Voice[] },
): Promise<Meeting> {
  const library = new Library(null, new Events());
  try {
    const startedAt = new Date().toISOString();
    const { id } = library.meetings.create({
      startedAt,
      date: startedAt.slice(0, 10),
      state: 'processing',
      durationMs,
    });
    const joined = sources.map((source) => Promise.resolve(source));
    await transcribe(workbench, run, { library, meetingId: id, sources: joined, knownVoices });
    return library.meeting(id);
  } finally {
    library.close();
  }
}
