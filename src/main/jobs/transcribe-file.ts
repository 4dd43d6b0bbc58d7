import { parse } from 'node:path';
import type { Meeting } from '../../shared/meeting.ts';
import type { TranscribedMeeting } from '../formats/export.ts';
import type { Choices } from '../memory/jobs.ts';
import { inspectFile } from './inspect-file.ts';
import { transcribeApart } from './transcribe-apart.ts';
import type { Run, Workbench } from './workbench.ts';

type Transcribed = TranscribedMeeting & Pick<Meeting, 'date' | 'summary' | 'items'>;

/** A file's transcript, with no library and no notes. */
export async function transcribeFile(
  workbench: Omit<Workbench, 'library'>,
  file: string,
  choices: Choices,
  signal: AbortSignal,
): Promise<Transcribed[]> {
  const { engines, events } = workbench;
  const { path, meetings } = await inspectFile(engines.media, file, choices);
  const named = { id: '', title: parse(file).name };
  const noNotes = { summary: '', items: [] };
  const run: Omit<Run, 'meetingId'> = {
    task: { work: 'complete', choices },
    signal,
    report: (stage, progress = null) =>
      void events.emit('jobs.changed', [{ meetingId: named.id, title: named.title, stage, progress }]),
    yieldToLive: async () => {},
  };

  return Promise.all(
    meetings.map(async ({ header, transcript }) => {
      if (transcript) {
        const segments = transcript.segments.map(({ startMs, endMs, speaker, text }, index) => ({
          id: index + 1,
          startMs,
          endMs,
          speaker,
          text,
        }));
        return { ...named, title: transcript.title || named.title, ...header, segments, ...noNotes };
      }
      const sources = [{ channel: null, open: () => engines.media.decode(path) }];
      const { language, durationMs, segments } = await transcribeApart(workbench, run, {
        sources,
        durationMs: header.durationMs,
        knownVoices: [],
      });
      return { ...named, ...header, language, durationMs, segments, ...noNotes };
    }),
  ).finally(() => events.emit('jobs.changed', []));
}
