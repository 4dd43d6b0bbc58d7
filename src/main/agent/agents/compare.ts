import { meetingSource, type FoundItem } from '../../../shared/ask.ts';
import type { MeetingBrief } from '../../memory/figures.ts';
import { aside, meetingName, say, section } from '../compose/blocks.ts';
import { differences } from '../compose/differences.ts';
import { slotsOf, type Slots } from '../intent/slots.ts';
import { branch, call, parallel, sequence } from '../plan.ts';
import { findMeetings } from '../tools/find-meetings.ts';
import { findSeries } from '../tools/find-series.ts';
import { readNotes, type Notes } from '../tools/read-notes.ts';
import type { Job, Request } from './job.ts';
import { anchorOf, whichMeeting } from './which-meeting.ts';

const BETWEEN = /\b(?:vs\.?|versus|and|with|against|to|from|since|than)\b|[和跟与]/i;
const THOSE_TWO = /\b(?:those|these) two\b|\bthem\b|[这那]两[个场次]?|[它他]们/i;

/** The meetings that a question names on either side of "and", "vs" or "跟". "Monday's and Friday's sync" share a topic. */
function sidesOf(request: Request): Slots[] {
  const sides = request.question.split(BETWEEN).map((side) => slotsOf(side, 'compare', request));
  const named = sides.filter(({ topic, period, meeting }) => topic ?? period ?? meeting === 'first');
  const topic = named.find((side) => side.topic)?.topic;
  return named.slice(-2).map((side) => ({
    ...side,
    topic: side.topic ?? topic,
    meeting: side.meeting === 'first' ? 'first' : undefined,
  }));
}

export function compare(request: Request): Job {
  const { words, earlier, question, slots } = request;
  const talkedAbout = [...new Set(earlier.flatMap(({ focus }) => focus.meetingIds ?? []))];
  const anchor = anchorOf({
    ...request,
    follows: request.follows || earlier[0]?.turn.intent === 'summarize',
  });
  const sides = sidesOf(request).map((side) =>
    whichMeeting({ ...request, meetingId: null, recordingId: null, earlier: [] }, side),
  );
  const everything = call(findMeetings, () => ({}));
  const byId = (id: string | undefined): MeetingBrief[] =>
    everything.result!.data.meetings.filter((meeting) => meeting.id === id);

  /** The meetings that the question settles by itself: two, or one to compare with the one before it. */
  function named(): MeetingBrief[] {
    const isSamePair = request.follows && sides.length === 0 && !slots.meeting;
    if ((THOSE_TWO.test(question) || isSamePair) && talkedAbout.length > 1)
      return talkedAbout.slice(0, 2).flatMap(byId);
    const [first = [], second = []] = sides.map((side) => side.found());
    const other = second.find(({ id }) => id !== first[0]?.id);
    if (first[0] && other) return [first[0], other];
    const some = [...first, ...second];
    const [here] = byId(anchor);
    if (some.length === 0)
      return sides.length > 0 && slots.isTopicNamed
        ? []
        : [here ?? everything.result!.data.meetings[0] ?? []].flat();
    if (here && some.some(({ id }) => id === here.id) && slots.meeting !== 'first') return [here];
    const goesOn = here && (slots.period || slots.meeting === 'first') && here.id !== some[0]!.id;
    return goesOn
      ? [here, some[0]!]
      : slots.meeting === 'first'
        ? [...new Set([some[0]!, some.at(-1)!])]
        : some.slice(0, slots.topic && some.length < everything.result!.data.meetings.length ? 2 : 1);
  }
  const series = call(findSeries, () => ({ meetingId: named()[0]!.id, orSamePeople: true }));
  function both(): MeetingBrief[] {
    const all = everything.result!.data.meetings;
    const position = ({ id }: MeetingBrief): number => all.findIndex((meeting) => meeting.id === id);
    const [first, second] = named();
    const other = second ?? series.result?.data.meetings[0] ?? (first && all[position(first) + 1]);
    return first && other ? [first, other].sort((a, b) => position(b) - position(a)) : [];
  }
  const reads = [0, 1].map((at) => call(readNotes, () => ({ meetingId: both()[at]!.id })));

  return {
    plan: sequence(
      parallel(everything, ...sides.map(({ plan }) => plan)),
      branch(() => named().length === 1, series),
      branch(() => both().length === 2, parallel(...reads)),
    ),
    reply() {
      const [before, after] = reads.map(({ result }) => result?.data);
      if (!before || !after) return { blocks: [say(named().length === 1 ? words.needTwo : words.noMeeting)] };
      const wanted = ({ items }: Notes): FoundItem[] =>
        items.filter(({ kind }) => slots.kind?.includes(kind) ?? true);
      const found = differences(wanted(before), wanted(after), request);
      const summaries = [before, after].map((notes) =>
        section(meetingName(notes, words), found.length === 0, say(notes.summary || words.noSummary)),
      );
      return {
        blocks: [
          aside(words.comparing(meetingName(before, words), meetingName(after, words))),
          ...(series.result?.data.meetings.length === 0 ? [say(words.unrelated)] : []),
          ...found,
          ...summaries,
        ],
        sources: [before, after].map((notes) => meetingSource(notes.meetingId, notes)),
        focus: { meetingIds: [after.meetingId, before.meetingId] },
      };
    },
  };
}
