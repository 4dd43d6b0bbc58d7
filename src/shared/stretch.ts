import type { Item, Quote } from './item.ts';
import type { Meeting, Segment } from './meeting.ts';
import type { Stretch } from './storage.ts';

interface Span {
  startMs: number;
  endMs: number;
}

/** What erasing a stretch takes. */
export interface Reach {
  lines: Segment[];
  items: Item[];
  /** The stretch, widened to whole lines. Null in a transcript without times. */
  span: Span | null;
  /** The part of that which has audio. */
  sound: Span | null;
  holds(quote: Quote): boolean;
}

/** `90`, `1:30`, `1:01:30` or `1:30.5`, as milliseconds. */
export function parseClock(text: string): number | null {
  const clock = text.normalize('NFKC').trim();
  if (!/^\d{1,6}(?::[0-5]?\d){0,2}(?:\.\d{1,3})?$/.test(clock)) return null;
  return Math.round(clock.split(':').reduce((seconds, part) => seconds * 60 + Number(part), 0) * 1000);
}

/** A line with no end lasts until the next time, and one with no time shares that of the line before. */
function spansOf({ segments, durationMs }: Pick<Meeting, 'segments' | 'durationMs'>): Span[] {
  let start = 0;
  const starts = segments.map(({ startMs }) => (start = startMs ?? start));
  let next = durationMs ?? 0;
  return segments
    .toReversed()
    .map(({ endMs }, back) => {
      const index = segments.length - 1 - back;
      const startMs = starts[index]!;
      if ((starts[index + 1] ?? 0) > startMs) next = starts[index + 1]!;
      return { startMs, endMs: Math.max(endMs ?? next, startMs + 1) };
    })
    .reverse();
}

const overlaps = (a: Span, b: Span): boolean => a.startMs < b.endMs && b.startMs < a.endMs;

export const isUntimed = ({ segments }: Pick<Meeting, 'segments'>): boolean =>
  segments.length > 0 && segments.every(({ startMs }) => startMs === null);

export function reachOf(meeting: Meeting, { unit, from, to }: Stretch): Reach {
  const spans = isUntimed(meeting) ? null : spansOf(meeting);
  const asked = spans && unit === 'ms' ? { startMs: from, endMs: to } : null;
  const isTaken = (_: unknown, index: number): boolean =>
    unit === 'line'
      ? index + 1 >= from && index + 1 <= to
      : asked !== null && overlaps(asked, spans![index]!);
  const lines = meeting.segments.filter(isTaken);
  const span = (spans?.filter(isTaken) ?? []).reduce(
    (all, { startMs, endMs }) => ({
      startMs: Math.min(all?.startMs ?? startMs, startMs),
      endMs: Math.max(all?.endMs ?? endMs, endMs),
    }),
    asked,
  );
  const [taken, known] = [lines, meeting.segments].map((list) => new Set(list.map(({ id }) => id)));
  // A quote outlives its line when the audio is transcribed again, and then only its time says where it is from.
  const holds = ({ segmentId, startMs, endMs }: Quote): boolean =>
    known!.has(segmentId)
      ? taken!.has(segmentId)
      : span !== null && startMs !== null && overlaps(span, { startMs, endMs: endMs ?? startMs + 1 });
  const endMs = Math.min(span?.endMs ?? 0, meeting.durationMs ?? Infinity);
  const sound = span && meeting.hasAudio && span.startMs < endMs ? { ...span, endMs } : null;
  return { lines, items: meeting.items.filter(({ quotes }) => quotes.some(holds)), span, sound, holds };
}
