import { meetingSource, type Block } from '../../../shared/ask.ts';
import type { MeetingBrief } from '../../memory/figures.ts';
import { meetingName } from '../compose/blocks.ts';
import { attendanceView } from '../compose/figures.ts';
import { viewOf } from '../compose/views.ts';
import { daysIn } from '../intent/periods.ts';
import type { Slots } from '../intent/slots.ts';
import type { Run } from '../orchestrator/run.ts';
import { countItems } from '../tools/count-items.ts';
import { titled } from '../tools/find-meetings.ts';
import { meetingTime } from '../tools/meeting-time.ts';
import { talkShare } from '../tools/talk-share.ts';
import type { Filter } from '../tools/tool.ts';
import { asSearch, idsOf, type Reply, type Request } from './request.ts';
import {
  askingWhoIAm,
  filterOf,
  itemFilterOf,
  namedTopic,
  otherPerson,
  scopeText,
  withScope,
} from './scope.ts';
import { search } from './search.ts';
import { A_MEETING, meetingPointedAt, meetingsIn, meetingsMeant } from './which-meeting.ts';

const RANKED_MEETINGS = 5;
/** A longer period is charted by month. */
const MAX_DAYS_BY_WEEK = 100;
const COUNTABLE =
  /meet|\bmet\b|call|sync|stand.?up|review|retro|session|interview|demo|one.on.one|1:1|1on1|record|spen[dt]|\blast\W*$|会|[开见录]了|一对一|面试|评审|复盘/i;

/** A subject alone names nothing that can be counted. */
export const canCount = ({ slots }: Request): boolean =>
  Boolean(slots.measure ?? slots.period ?? !slots.topic);

const isAboutPeople = ({ measure }: Slots): boolean => measure === 'talk' || measure === 'people';

async function itemStats(request: Request, run: Run): Promise<Reply> {
  const { slots, question } = request;
  const asked = itemFilterOf(request);
  const isRate = slots.status === 'done' && /%|percent|rate|share/.test(question);
  const filter = {
    ...asked,
    kinds: slots.kind ?? ['todo' as const],
    status: isRate ? undefined : asked.status,
    topic: namedTopic(slots),
  };
  const [counts, meetings] = await Promise.all([
    run.call(countItems, filter),
    meetingsIn(run, { ...asked, topic: undefined, person: undefined }),
  ]);
  return askingWhoIAm(request, counts.owners, {
    blocks: withScope(request, scopeText(request, filter), viewOf(counts, request)),
    drawnFrom: idsOf(meetings),
  });
}

/** The meetings to count. Their ids are not limited to the period, which is compared with the one before. */
async function filterFor(request: Request, run: Run): Promise<Filter> {
  const { slots, earlier, question } = request;
  const { topic, period, measure } = slots;
  const person = isAboutPeople(slots) ? undefined : otherPerson(slots);
  const isAboutSummary =
    earlier[0]?.turn.intent === 'summarize' &&
    (/\b(?:it|there)\b/.test(question) || (measure === 'talk' && !topic && !period));
  if (slots.meeting ?? meetingPointedAt(request) ?? isAboutSummary)
    return { meetingIds: idsOf(await meetingsMeant(request, run, { ...slots, person })).slice(0, 1) };

  const meetings = topic ? await meetingsIn(run, { topic, person }) : [];
  if (topic && (slots.isTopicNamed || titled(meetings, topic).length > 0))
    return { topic, person, ...period, meetingIds: idsOf(meetings) };
  const isOfOpenMeeting = isAboutPeople(slots) || measure === 'hours';
  return { person, ...period, meetingIds: isOfOpenMeeting ? filterOf(request).meetingIds : undefined };
}

function groupingOf({ measure, period }: Slots): 'week' | 'month' | 'weekday' {
  if (measure === 'monthly' || (period && daysIn(period) > MAX_DAYS_BY_WEEK)) return 'month';
  return measure === 'weekday' || (period && daysIn(period) <= 7) ? 'weekday' : 'week';
}

/** The meetings whose own lengths are the answer, if any. */
function rankedOf({ measure, period }: Slots, meetings: MeetingBrief[]): MeetingBrief[] {
  const shortestFirst = meetings
    .filter(({ durationMs }) => durationMs)
    .sort((a, b) => a.durationMs! - b.durationMs!);
  if (measure === 'shortest') return shortestFirst.slice(0, RANKED_MEETINGS);
  const isOneLength = measure === 'hours' && meetings.length === 1 && !period;
  return measure === 'longest' || isOneLength ? shortestFirst.reverse().slice(0, RANKED_MEETINGS) : [];
}

async function figuresOf(request: Request, run: Run, filter: Filter): Promise<Block[]> {
  const { slots, words } = request;
  if (slots.measure === 'talk') return viewOf(await run.call(talkShare, filter), request);
  if (slots.measure === 'people') return attendanceView(await run.call(talkShare, filter), words);
  return viewOf(await run.call(meetingTime, { ...filter, by: groupingOf(slots) }), request);
}

export async function stats(request: Request, run: Run): Promise<Reply> {
  const { slots, words, question, follows } = request;
  const { topic, period, measure = 'count' } = slots;
  if (measure === 'items') return itemStats(request, run);
  // "How many cards did the shops sell?" counts nothing in the library, but someone may have said it.
  const said = follows || measure === 'talk' ? undefined : asSearch(request);
  const isFigure = ['count', 'hours', 'average'].includes(measure) && (topic ?? !period);
  if (said && isFigure && !COUNTABLE.test(question)) return search(said, run);

  const filter = await filterFor(request, run);
  const meetings = await meetingsIn(run, { ...filter, topic: undefined });
  if (meetings.length === 0) {
    if (said && topic && !A_MEETING.test(question)) return search(said, run);
    return { blocks: withScope(request, scopeText(request, filter), []) };
  }
  const ranked = rankedOf(slots, meetings);
  const blocks =
    ranked.length > 0
      ? viewOf({ shape: 'meetings', meetings: ranked }, request)
      : await figuresOf(request, run, filter);
  const count = isAboutPeople(slots) ? words.meetings(meetings.length) : undefined;
  const which = meetings.length === 1 ? meetingName(meetings[0]!, words) : count;
  return {
    blocks: withScope(request, scopeText(request, filter, which), blocks),
    sources: meetings.map((meeting) => meetingSource(meeting.id, meeting)),
    focus: { meetingIds: idsOf(meetings.length === 1 ? meetings : ranked) },
  };
}
