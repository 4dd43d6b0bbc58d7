import { formatClock } from '../../shared/clock.ts';
import { withSpeaker } from '../../shared/meeting.ts';
import type { Events } from '../events.ts';

export const printEvent = (type: string, fields: object = {}): void =>
  console.log(JSON.stringify({ type, ...fields }));

/** For programs: one line of JSON for each thing that happens in the meeting. */
export function printEvents(events: Events, id: string): void {
  events.on('segment.partial', ({ meetingId, ...partial }) => {
    if (meetingId === id) printEvent('partial', { id: null, speaker: null, ...partial });
  });
  events.on('segments.changed', ({ meetingId, segments }) => {
    if (meetingId === id) for (const segment of segments) printEvent('segment', segment);
  });
  events.on('item.changed', ({ meetingId, item }) => meetingId === id && printEvent('item', item));
  events.on(
    'item.removed',
    ({ meetingId, itemId }) => meetingId === id && printEvent('itemRemoved', { id: itemId }),
  );
}

/** For people: the transcript on standard error, which leaves standard output to the notes. */
export function showTranscript(events: Events, id: string): void {
  events.on('segments.changed', ({ meetingId, segments }) => {
    if (meetingId !== id) return;
    for (const line of segments) console.error(`[${formatClock(line.startMs ?? 0)}] ${withSpeaker(line)}`);
  });
}
