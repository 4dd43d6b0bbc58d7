import { statSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import mime from 'mime';
import { JiyaoError, toProblem } from '../../shared/errors.ts';
import type { MeetingHeader } from '../../shared/meeting.ts';
import type { MediaEngine } from '../engines/media-engine.ts';
import {
  isTranscriptFile,
  readTranscript,
  TRANSCRIPT_EXTENSIONS,
  type Transcript,
} from '../formats/read-transcript.ts';
import { languageOf } from '../notes/language.ts';
import { meetingTime } from './meeting-time.ts';
import { versionOf } from './source-file.ts';

export interface InspectOptions {
  /** The meeting's day, over what the file says. */
  date?: string | undefined;
  language?: string | undefined;
  /** What the user calls the file, when it is a copy. */
  name?: string | undefined;
}

interface FoundMeeting {
  header: Pick<MeetingHeader, 'date' | 'startedAt' | 'language' | 'durationMs'>;
  /** Null for a recording. */
  transcript: Transcript | null;
}

interface InspectedFile {
  path: string;
  /** Changes when the file does. */
  version: string;
  meetings: FoundMeeting[];
}

/** Any file that is not named as a transcript is tried as a recording, though the user may have meant it as text. */
const hintFor = (name: string, refusal: string): string =>
  refusal.includes('is not a recording') && !/^(?:audio|video)\//.test(mime.getType(name) ?? '')
    ? ` A transcript's name ends in ${TRANSCRIPT_EXTENSIONS.join(', ')}.`
    : '';

/** What is in a file, found without slow work. A file that cannot be used is refused here. */
export async function inspectFile(
  media: MediaEngine,
  file: string,
  options: InspectOptions,
): Promise<InspectedFile> {
  const { date, name = file } = options;
  const path = resolve(file);
  const content = await (isTranscriptFile(path) ? readTranscript(path) : media.probe(path)).catch(
    (error: unknown) => {
      const { code, message } = toProblem(error);
      throw new JiyaoError(code, message.replace(path, () => name) + hintFor(name, message), {
        cause: error,
      });
    },
  );

  const stats = statSync(path);
  const found = { path, version: versionOf(stats) };
  const clues = { fileName: basename(name), modified: stats.mtime };
  if (!Array.isArray(content)) {
    const time = meetingTime({ ...clues, date, startedAt: content.recordedAt ?? undefined });
    return {
      ...found,
      meetings: [{ header: { ...time, language: null, durationMs: content.durationMs }, transcript: null }],
    };
  }
  const given = options.language === 'auto' ? undefined : options.language;
  const meetings = content.map((transcript) => {
    const time = meetingTime({ ...clues, date: date ?? transcript.date, startedAt: transcript.startedAt });
    const language =
      given ?? transcript.language ?? languageOf(transcript.segments.map(({ text }) => text).join('\n'));
    return { header: { ...time, language, durationMs: transcript.durationMs ?? null }, transcript };
  });
  return { ...found, meetings };
}
