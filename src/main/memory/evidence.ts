import type { Quote } from '../../shared/item.ts';
import type { Segment } from '../../shared/meeting.ts';
import { maskSecrets } from '../../shared/secrets.ts';

export function quoteOf({ id, startMs, endMs, speaker, text }: Segment): Quote {
  return { segmentId: id, startMs, endMs, speaker, text: maskSecrets(text) };
}

/** The segment that a quote came from or, after a new transcription, the one that shares most of its time. */
export function sourceOf(quote: Quote, segments: Segment[]): Segment | undefined {
  const { segmentId, startMs, endMs } = quote;
  const same = segments.find(({ id }) => id === segmentId);
  if (same || startMs === null) return same;
  const sharedMs = (segment: Segment): number =>
    Math.min(segment.endMs ?? -Infinity, endMs ?? startMs) - Math.max(segment.startMs ?? Infinity, startMs);
  return segments.filter((segment) => sharedMs(segment) >= 0).sort((a, b) => sharedMs(b) - sharedMs(a))[0];
}
