import { z } from 'zod';
import type { Problem } from './errors.ts';
import { MeetingId } from './meeting.ts';

export const RecordingStatus = z.object({
  state: z.enum(['idle', 'recording', 'paused', 'finishing']),
  meetingId: MeetingId.nullable(),
  /** Audio on disk so far. */
  elapsedMs: z.number(),
  micMuted: z.boolean(),
  /** Audio is saved and nothing is transcribed until the recording ends. */
  recordOnly: z.boolean(),
  /** How far the transcript is behind the audio. */
  lagMs: z.number(),
  /** Nobody has spoken for minutes: the user has probably forgotten to stop. */
  longSilence: z.boolean(),
  /** The server that receives this meeting's text, when a remote model writes the notes. */
  remoteHost: z.string().nullable(),
});
export type RecordingStatus = z.infer<typeof RecordingStatus>;

export const isLive = ({ state }: RecordingStatus): boolean => state === 'recording' || state === 'paused';

/** When a page captured a chunk of audio, by the time of day, and whether its capture starts with it. */
export const CaptureStamp = z.object({ capturedAt: z.number(), isFirst: z.boolean() });
export type CaptureStamp = z.infer<typeof CaptureStamp>;

export const Job = z.object({
  meetingId: MeetingId,
  title: z.string(),
  stage: z.enum(['queued', 'models', 'transcribing', 'noting', 'compressing']),
  /** From 0 to 1 within the stage, where it is known. */
  progress: z.number().nullable(),
});
export type Job = z.infer<typeof Job>;

/** Something the user should know. `code` picks the translation; `message` is English. */
export const Notice = z.object({
  level: z.enum(['info', 'error']),
  code: z.string(),
  message: z.string(),
  file: z.string().optional(),
});
export type Notice = z.infer<typeof Notice>;

export const TextSummary = z.object({
  state: z.enum(['empty', 'writing', 'done', 'failed']),
  /** Prose gets a summary, a transcript gets notes, and code or a diff gets a review. */
  kind: z.enum(['prose', 'transcript', 'code', 'diff']),
  /** Sentences picked from the text itself: there at once, and the whole answer when no model covers the text. */
  keySentences: z.array(z.string()),
  /** The summary so far. Notes and a review have one point a line. */
  text: z.string(),
  characters: z.number(),
  remoteHost: z.string().nullable(),
  problem: z.string().nullable(),
  /** Picks the problem's translation. */
  problemCode: z.string().optional(),
});
export type TextSummary = z.infer<typeof TextSummary>;

export const failedWith = ({ code, message }: Problem): Partial<TextSummary> => ({
  state: 'failed',
  problem: message,
  problemCode: code,
});

export const emptySummary = (characters: number): TextSummary => ({
  state: 'empty',
  kind: 'prose',
  keySentences: [],
  text: '',
  characters,
  remoteHost: null,
  problem: null,
});
