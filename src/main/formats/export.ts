import type { ExportFormat } from '../../shared/contract.ts';
import type { Meeting } from '../../shared/meeting.ts';
import { writeSrt, writeVtt } from './out/captions.ts';
import { writeJson } from './out/json.ts';
import { writeMarkdown, writeTranscriptMarkdown } from './out/markdown.ts';
import type { OutlineOptions } from './out/outline.ts';
import type { TranscribedMeeting } from './transcript.ts';

export { exportFileName } from './file-name.ts';
export type { TranscribedMeeting } from './transcript.ts';

/** The desktop app prints its PDF from the HTML. */
export type MeetingFormat = Exclude<ExportFormat, 'pdf'>;
export type Exported = string | Uint8Array;

const MEETING_WRITERS: Record<
  MeetingFormat,
  (meeting: Meeting, options: OutlineOptions) => Exported | Promise<Exported>
> = {
  md: writeMarkdown,
  json: writeJson,
  html: async (meeting, options) => (await import('./out/html.ts')).writeHtml(meeting, options),
  docx: async (meeting, options) => (await import('./out/docx.ts')).writeDocx(meeting, options),
  srt: writeSrt,
  vtt: writeVtt,
  csv: (meeting) => exportTodos([meeting]),
};

const TRANSCRIPT_WRITERS = { md: writeTranscriptMarkdown, json: writeJson, srt: writeSrt, vtt: writeVtt };

export type TranscriptFormat = keyof typeof TRANSCRIPT_WRITERS;

export const MEETING_FORMATS = Object.keys(MEETING_WRITERS) as MeetingFormat[];
export const TRANSCRIPT_FORMATS = Object.keys(TRANSCRIPT_WRITERS) as TranscriptFormat[];

/** Bytes for docx, otherwise text. `transcript` matters to md, html and docx: JSON is always whole. */
export async function exportMeeting(
  meeting: Meeting,
  options: OutlineOptions & { format: MeetingFormat },
): Promise<Exported> {
  return MEETING_WRITERS[options.format](meeting, options);
}

export function exportTranscript(meeting: TranscribedMeeting, format: TranscriptFormat): string {
  return TRANSCRIPT_WRITERS[format](meeting);
}

export async function exportTodos(meetings: Pick<Meeting, 'title' | 'date' | 'items'>[]): Promise<string> {
  return (await import('./out/csv.ts')).writeCsv(meetings);
}
