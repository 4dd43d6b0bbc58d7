import { MAX_TRANSCRIPT_LINES } from '../../shared/limits.ts';
import type { Meeting, Spoken } from '../../shared/meeting.ts';

/** What a file says about a meeting. Whatever it does not say is left out. */
export interface Transcript extends Partial<
  Omit<Meeting, 'id' | 'segments' | 'hasAudio' | 'transcribedMs' | 'notedMs'>
> {
  /** Only Jiyao's own JSON has ids, which its items and topics cite. */
  segments: (Spoken & Partial<Meeting['segments'][number]>)[];
}

/** What the transcript formats need of a meeting. */
export type TranscribedMeeting = Pick<Meeting, 'id' | 'title' | 'language' | 'durationMs'> & {
  segments: (Spoken & { id: number })[];
};

/** A fault in a file's content. Its message completes "Cannot read FILE: ". */
export class Unreadable extends Error {}

export const tooManyLines = (): Unreadable =>
  new Unreadable(
    `it has more than ${MAX_TRANSCRIPT_LINES.toLocaleString('en')} lines. Split it into smaller files`,
  );

/** The last moment that any line reaches; null for an untimed transcript. */
export function lastMoment(segments: Spoken[]): number | null {
  const last = segments.reduce((latest, { startMs, endMs }) => Math.max(latest, endMs ?? startMs ?? -1), -1);
  return last < 0 ? null : last;
}
