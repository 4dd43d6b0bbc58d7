import { meetingSource } from '../../../shared/ask.ts';
import { aside, meetingName, say, section } from '../compose/blocks.ts';
import { viewOf } from '../compose/views.ts';
import { branch, call, parallel, sequence } from '../plan.ts';
import { DIGEST } from '../prose.ts';
import { itemLine } from '../tools/list-items.ts';
import { readNotes } from '../tools/read-notes.ts';
import type { Job, Request } from './job.ts';
import { whichMeeting } from './which-meeting.ts';

/** "What happened yesterday?" is about each of that day's meetings, up to this many. */
const MAX_MEETINGS = 8;

export function summary(request: Request): Job {
  const { slots, words } = request;
  const meeting = whichMeeting(request);
  const most = slots.period && !slots.topic && !slots.meeting ? MAX_MEETINGS : 1;
  const reads = Array.from({ length: most }, (_, at) =>
    call(readNotes, () => ({ meetingId: meeting.found()[at]!.id })),
  );
  return {
    plan: sequence(
      meeting.plan,
      parallel(...reads.map((read, at) => branch(() => meeting.found()[at], read))),
    ),
    reply() {
      const results = reads.flatMap(({ result }) => result ?? []);
      const all = results.map(({ data }) => data);
      if (all.length === 0) return meeting.notFound();
      const [first] = results as [(typeof results)[0]];
      const sources = all.map((notes) => meetingSource(notes.meetingId, notes));
      const focus = { meetingIds: all.map(({ meetingId }) => meetingId) };
      if (all.length > 1) {
        const { length } = meeting.found();
        const sections = all.map((notes) =>
          section(meetingName(notes, words), true, say(notes.summary || words.noSummary)),
        );
        return {
          blocks: [...sections, ...(length > most ? [aside(words.firstOf(most, length))] : [])],
          sources,
          focus,
        };
      }
      const prose =
        first.data.items.length > 0
          ? { task: words.tasks.summary, material: first.data.items.map(itemLine), ...DIGEST }
          : undefined;
      return { blocks: viewOf(first.data, request), sources, focus, prose };
    },
  };
}
