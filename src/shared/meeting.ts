import { z } from 'zod';
import { Item } from './item.ts';

export const MeetingId = z.string().regex(/^[a-z0-9]{1,32}$/);
export const Channel = z.enum(['mic', 'system']);
export type Channel = z.infer<typeof Channel>;

/** What was said, before it is stored. Times are null in an untimed transcript. */
export const Spoken = z.object({
  startMs: z.number().int().nonnegative().nullable(),
  endMs: z.number().int().nonnegative().nullable(),
  speaker: z.string().nullable(),
  text: z.string(),
});
export type Spoken = z.infer<typeof Spoken>;

export const withSpeaker = ({ speaker, text }: Pick<Spoken, 'speaker' | 'text'>): string =>
  speaker ? `${speaker}: ${text}` : text;

export const Segment = z.object({
  /** Unique in the library and never reused. */
  id: z.number().int(),
  ...Spoken.shape,
  channel: Channel.nullable(),
  edited: z.boolean(),
});
export type Segment = z.infer<typeof Segment>;

export const Topic = z.object({ title: z.string(), startMs: z.number().nullable(), segmentId: z.number() });
export type Topic = z.infer<typeof Topic>;

/** A place in a recording where time is missing, through a crash or the computer's sleep. */
export const Gap = z.object({ atMs: z.number().int().nonnegative(), lostMs: z.number().int().positive() });
export type Gap = z.infer<typeof Gap>;

/** Who wrote the notes: a language model, or the built-in writer and why. */
export const NotesAuthor = z.discriminatedUnion('by', [
  z.object({ by: z.literal('model'), model: z.string() }),
  z.object({ by: z.literal('built-in'), reason: z.enum(['no-model', 'language', 'model-failed']) }),
]);
export type NotesAuthor = z.infer<typeof NotesAuthor>;

/** `unprocessed`: the audio is safe, but the transcript or the notes are not complete and nothing is running. */
export const MeetingState = z.enum(['recording', 'processing', 'unprocessed', 'ready']);
export type MeetingState = z.infer<typeof MeetingState>;

export const MeetingHeader = z.object({
  id: MeetingId,
  /** Empty until the notes or the user give one. */
  title: z.string(),
  startedAt: z.iso.datetime(),
  /** The local day of the meeting, against which spoken dates resolve. */
  date: z.iso.date(),
  language: z.string().nullable(),
  state: MeetingState,
  durationMs: z.number().nullable(),
  summary: z.string(),
  topics: z.array(Topic),
  userNotes: z.string(),
  tags: z.array(z.string()),
  private: z.boolean(),
  template: z.string(),
  notesAuthor: NotesAuthor.nullable(),
  /** The language of the notes, which need not be the spoken one. */
  notesLanguage: z.string().nullable(),
  hasAudio: z.boolean(),
  gaps: z.array(Gap),
  /** How far the transcript and the notes have come; the rest is pending. */
  transcribedMs: z.number(),
  notedMs: z.number(),
});
export type MeetingHeader = z.infer<typeof MeetingHeader>;

export const Meeting = MeetingHeader.extend({ segments: z.array(Segment), items: z.array(Item) });
export type Meeting = z.infer<typeof Meeting>;

export const SearchHit = z.object({
  id: MeetingId,
  title: z.string(),
  date: z.iso.date(),
  matches: z.array(
    z.object({
      place: z.enum(['title', 'summary', 'userNotes', 'item', 'segment']),
      segmentId: z.number().nullable(),
      startMs: z.number().nullable(),
      snippet: z.array(z.object({ text: z.string(), highlighted: z.boolean() })),
    }),
  ),
});
export type SearchHit = z.infer<typeof SearchHit>;
