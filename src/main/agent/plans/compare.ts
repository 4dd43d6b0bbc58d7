import { meetingSource, type FoundItem } from '../../../shared/ask.ts';
import type { MeetingBrief } from '../../memory/figures.ts';
import { aside, meetingName, periodText, say, summarySection } from '../compose/blocks.ts';
import { differences } from '../compose/differences.ts';
import { viewOf } from '../compose/views.ts';
import { dayAfter, periodBefore, type Period } from '../intent/periods.ts';
import { slotsOf, type Slots } from '../intent/slots.ts';
import type { Run } from '../orchestrator/run.ts';
import { findSeries } from '../tools/find-series.ts';
import { listItems } from '../tools/list-items.ts';
import { meetingTime } from '../tools/meeting-time.ts';
import { readNotes } from '../tools/read-notes.ts';
import { idsOf, justSay, type Reply, type Request } from './request.ts';
import { A_MEETING, anchorOf, meetingsIn, meetingsMeant } from './which-meeting.ts';

const BETWEEN = /\b(?:vs\.?|versus|and|with|against|to|from|since|than)\b|[和跟与]/i;
const THOSE_TWO = /\b(?:those|these) two\b|\bthem\b|[这那]两[个场次]?|[它他]们/i;

/** What a question names on either side of "and", "vs" or "跟". "Monday's and Friday's sync" share a topic. */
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

/** Weeks or months with no meeting named. One alone goes with that of the question before, or with its neighbour. */
function periodsMeant(request: Request, sides: Slots[]): Period[] {
  const { earlier, today, slots, question } = request;
  const periods = sides.flatMap(({ period }) => (period && period.from < period.to ? period : []));
  const [one, other = earlier[0]?.slots.period] = periods;
  const isOfMeeting =
    periods.length < 2 && (sides.length > 1 || anchorOf(request) || A_MEETING.test(question));
  if (!one || slots.isTopicNamed || isOfMeeting) return [];
  const neighbour = one.to < today ? { from: dayAfter(one.to, 1), to: today } : periodBefore(one);
  return [one, other && other.from !== one.from ? other : neighbour].sort((a, b) =>
    a.from.localeCompare(b.from),
  );
}

async function comparePeriods(request: Request, run: Run, [first, second]: Period[]): Promise<Reply> {
  const { slots, words } = request;
  const [before, after, timeBefore, time] = await Promise.all([
    run.call(listItems, { ...first, kinds: slots.kind }),
    run.call(listItems, { ...second, kinds: slots.kind }),
    run.call(meetingTime, { ...first }),
    run.call(meetingTime, { ...second }),
  ]);
  return {
    blocks: [
      aside(words.comparing(periodText(first!), periodText(second!))),
      ...viewOf({ ...time, before: timeBefore.total, groups: [] }, request),
      ...differences(before.items, after.items, request),
    ],
  };
}

/** The meetings that the question settles by itself: two, or one to compare with the one before it. */
async function meetingsNamed(
  request: Request,
  run: Run,
  sides: Slots[],
  all: MeetingBrief[],
): Promise<string[]> {
  const { earlier, question, slots, follows } = request;
  const talkedAbout = [...new Set(earlier.flatMap(({ focus }) => focus.meetingIds ?? []))];
  const isSamePair = THOSE_TWO.test(question) || (follows && sides.length === 0 && !slots.meeting);
  if (isSamePair && talkedAbout.length > 1) return talkedAbout.slice(0, 2);

  const alone = { ...request, meetingId: null, recordingId: null, earlier: [] };
  const found = await Promise.all(sides.map((side) => meetingsMeant(alone, run, side)));
  const [first = [], second = []] = found.map(idsOf);
  const other = second.find((id) => id !== first[0]);
  if (first[0] && other) return [first[0], other];

  const some = [...first, ...second];
  const here = anchorOf({ ...request, follows: follows || earlier[0]?.turn.intent === 'summarize' });
  if (!some[0]) return sides.length > 0 && slots.isTopicNamed ? [] : here ? [here] : idsOf(all.slice(0, 1));
  if (slots.meeting === 'first')
    return [...new Set([some[0], here && here !== some[0] ? here : some.at(-1)!])];
  if (here && some.includes(here)) return [here];
  if (here && slots.period) return [here, some[0]];
  return some.slice(0, slots.topic && some.length < all.length ? 2 : 1);
}

export async function compare(request: Request, run: Run): Promise<Reply> {
  const { words, slots } = request;
  const sides = sidesOf(request);
  const periods = periodsMeant(request, sides);
  if (periods.length > 0) return comparePeriods(request, run, periods);

  const all = await meetingsIn(run);
  const [one, named] = await meetingsNamed(request, run, sides, all);
  if (!one) return justSay(words.noMeeting);
  const series = named ? undefined : await run.call(findSeries, { meetingId: one, orSamePeople: true });
  const other = named ?? (series!.meetings[0] ?? all[idsOf(all).indexOf(one) + 1])?.id;
  const pair = idsOf(all).filter((id) => id === one || id === other);
  const [after, before] = await Promise.all(pair.map((meetingId) => run.call(readNotes, { meetingId })));
  if (!before || !after) return justSay(words.needTwo);

  const isWanted = ({ kind }: FoundItem): boolean => slots.kind?.includes(kind) ?? true;
  const found = differences(before.items.filter(isWanted), after.items.filter(isWanted), request);
  return {
    blocks: [
      aside(words.comparing(meetingName(before, words), meetingName(after, words))),
      ...(series?.meetings.length === 0 ? [say(words.unrelated)] : []),
      ...found,
      ...[before, after].map((notes) => summarySection(notes, found.length === 0, words)),
    ],
    sources: [before, after].map((notes) => meetingSource(notes.meetingId, notes)),
    focus: { meetingIds: pair },
  };
}
