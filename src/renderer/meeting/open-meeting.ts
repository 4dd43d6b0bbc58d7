import { useEffect, useState } from 'react';
import type { EventName, EventPayload } from '../../shared/contract.ts';
import { toProblem, type Problem } from '../../shared/errors.ts';
import type { Channel, Meeting, Segment } from '../../shared/meeting.ts';
import { listen, send } from '../state/core.ts';

function upsert<Row extends { id: number }>(rows: Row[], changed: Row[]): Row[] {
  return [...new Map([...rows, ...changed].map((row) => [row.id, row])).values()];
}

/** The two channels finish their utterances out of order. */
const inSpokenOrder = (segments: Segment[]): Segment[] =>
  segments.every(({ startMs }) => startMs !== null)
    ? segments.sort((a, b) => a.startMs! - b.startMs! || a.id - b.id)
    : segments;

function listenTo<Name extends EventName>(
  meetingId: string,
  name: Name,
  listener: (payload: EventPayload<Name>) => void,
): () => void {
  return listen(
    name,
    (payload) => 'meetingId' in payload && payload.meetingId === meetingId && listener(payload),
  );
}

/** A meeting, kept current by the core's events. Both are null while it loads. */
export function useMeeting(meetingId: string): { meeting: Meeting | null; problem: Problem | null } {
  const [meeting, setMeeting] = useState<Meeting | null>(null);
  const [problem, setProblem] = useState<Problem | null>(null);

  useEffect(() => {
    type Change = (meeting: Meeting) => Meeting;
    // Changes that arrive while the meeting is on its way are applied to it again.
    let missed: Change[] | null = null;

    function apply(change: Change): void {
      missed?.push(change);
      setMeeting((before) => before && change(before));
    }

    async function load(): Promise<void> {
      const changes: Change[] = (missed = []);
      const loaded = await send('meetings.get', { meetingId });
      if (missed !== changes) return;
      missed = null;
      setProblem(null);
      setMeeting(changes.reduce((result, change) => change(result), loaded));
    }
    const reload = (): void => void load().catch((error: unknown) => setProblem(toProblem(error)));

    const unsubscribes = [
      listen(
        'meeting.changed',
        (header) => header.id === meetingId && apply((old) => ({ ...old, ...header })),
      ),
      listenTo(meetingId, 'meeting.reloaded', reload),
      listenTo(meetingId, 'segments.changed', ({ segments }) =>
        apply((old) => ({ ...old, segments: inSpokenOrder(upsert(old.segments, segments)) })),
      ),
      listenTo(meetingId, 'item.changed', ({ item }) =>
        apply((old) => ({ ...old, items: upsert(old.items, [item]) })),
      ),
      listenTo(meetingId, 'item.removed', ({ itemId }) =>
        apply((old) => ({ ...old, items: old.items.filter(({ id }) => id !== itemId) })),
      ),
    ];
    reload();
    return () => unsubscribes.forEach((unsubscribe) => unsubscribe());
  }, [meetingId]);

  return { meeting, problem };
}

/** The words under way on each channel. */
export function usePartials(meetingId: string): EventPayload<'segment.partial'>[] {
  const [partials, setPartials] = useState<EventPayload<'segment.partial'>[]>([]);
  useEffect(() => {
    const end = (channels: (Channel | null)[]): void =>
      setPartials((all) => all.filter(({ channel }) => !channels.includes(channel)));
    const unsubscribes = [
      listenTo(meetingId, 'segment.partial', (partial) => {
        end([partial.channel]);
        if (partial.text) setPartials((all) => [...all, partial].sort((a, b) => a.startMs - b.startMs));
      }),
      listenTo(meetingId, 'segments.changed', ({ segments }) =>
        end(segments.filter(({ edited }) => !edited).map(({ channel }) => channel)),
      ),
    ];
    return () => unsubscribes.forEach((unsubscribe) => unsubscribe());
  }, [meetingId]);
  return partials;
}
