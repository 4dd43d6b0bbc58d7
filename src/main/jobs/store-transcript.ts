import type { Item, Quote } from '../../shared/item.ts';
import { MeetingHeader, type Segment } from '../../shared/meeting.ts';
import { lastMoment, type Transcript } from '../formats/transcript.ts';
import type { Library } from '../memory/library.ts';

/** What a quote cites once its segment has been replaced by a new transcription. */
const NO_SEGMENT = 0;

/** The fields that are stored as the file gives them. */
const Carried = MeetingHeader.omit({
  id: true,
  title: true,
  topics: true,
  hasAudio: true,
  notedMs: true,
}).partial();

/**
 * Adds a transcript to the library as a new meeting. The caller has settled the date between the user's options, what
 * the file says and the file's own date; with a null language, the file's applies.
 */
export function storeTranscript(
  library: Library,
  transcript: Transcript,
  { startedAt, date, language }: Pick<MeetingHeader, 'startedAt' | 'date' | 'language'>,
): { meetingId: string; hasNotes: boolean } {
  const { segments, items, topics = [], title, state } = transcript;
  const header = Carried.parse(transcript);
  const hasNotes = state ? state === 'ready' : Boolean(items?.length || header.summary);
  const endMs = header.durationMs ?? lastMoment(segments) ?? 0;
  return library.atomically(() => {
    const { id: meetingId } = library.meetings.create({
      ...header,
      startedAt,
      date,
      language: language ?? header.language,
      state: 'processing',
      transcribedMs: endMs,
    });
    const added = library.segments.add(meetingId, segments);
    const stored = new Map(segments.map(({ id }, index) => [id, added[index]!]));
    for (const item of items ?? []) library.items.add(meetingId, { ...item, quotes: quotesOf(item, stored) });
    // As an edit, so that the notes keep the title that the file gave.
    if (title) library.meetings.edit(meetingId, { title });
    library.meetings.update(meetingId, {
      topics: topics.map((topic) => ({ ...topic, segmentId: stored.get(topic.segmentId)?.id ?? NO_SEGMENT })),
      ...(hasNotes && { state: 'ready', notedMs: endMs }),
    });
    return { meetingId, hasNotes };
  });
}

/** Segment ids are unique in a library, so evidence moves to the new ones. */
function quotesOf({ quotes, evidence }: Item, stored: Map<number | undefined, Segment>): Quote[] {
  if (quotes.length > 0) {
    return quotes.map((quote) => ({ ...quote, segmentId: stored.get(quote.segmentId)?.id ?? NO_SEGMENT }));
  }
  return evidence
    .flatMap((id) => stored.get(id) ?? [])
    .map(({ id, startMs, endMs, speaker, text }) => ({ segmentId: id, startMs, endMs, speaker, text }));
}
