import { meetingSource, type Block } from '../../../shared/ask.ts';
import { meetingName, rowChart } from '../compose/blocks.ts';
import { viewOf } from '../compose/views.ts';
import { ME } from '../intent/people.ts';
import { slotsOf } from '../intent/slots.ts';
import { branch, call, sequence } from '../plan.ts';
import { findMeetings, titled } from '../tools/find-meetings.ts';
import { meetingTime } from '../tools/meeting-time.ts';
import { talkShare } from '../tools/talk-share.ts';
import type { Filter } from '../tools/tool.ts';
import { itemStats } from './item-stats.ts';
import { filterOf, scopeText, withScope, type Job, type Request } from './job.ts';
import { search } from './search.ts';
import { whichMeeting } from './which-meeting.ts';

const RANKED_MEETINGS = 5;
const COUNTABLE =
  /meet|\bmet\b|call|sync|stand.?up|review|retro|session|interview|demo|one.on.one|1:1|1on1|record|spen[dt]|\blast\W*$|会|[开见录]了|一对一|面试|评审|复盘/i;

/** Null when the question names nothing that can be counted. */
export function stats(request: Request): Job | null {
  const { slots, words } = request;
  const { topic, period, measure = topic && !period ? undefined : 'count' } = slots;
  if (!measure) return null;
  if (measure === 'items') return itemStats(request);
  // "How many cards did the shops sell?" asks for a figure that someone said.
  const asSearch = slotsOf(request.question, 'search', request);
  const isUncountable = !request.follows && !COUNTABLE.test(request.question);
  if (
    asSearch.topic &&
    isUncountable &&
    ['count', 'hours', 'average'].includes(measure) &&
    (topic ?? !period)
  )
    return search({ ...request, slots: asSearch });

  const isAboutPeople = measure === 'talk' || measure === 'people';
  // Every meeting in the library is the user's, whether or not they spoke in it.
  const person = slots.person === ME || isAboutPeople ? undefined : slots.person;
  const one = whichMeeting(request, { ...slots, person });
  const isOneMeeting =
    slots.meeting !== undefined ||
    (request.earlier[0]?.turn.intent === 'summarize' &&
      (/\b(?:it|there)\b/.test(request.question) || (measure === 'talk' && !topic && !period)));
  const candidates = call(findMeetings, () => ({ topic, person }));
  /** The meetings to count. Their ids are not limited to the period, which is compared with the one before. */
  function scope(): Filter {
    if (isOneMeeting) return { meetingIds: one.first() };
    const { meetings } = candidates.result!.data;
    const isSubject = topic && (slots.isTopicNamed || titled(meetings, topic).length > 0);
    const open = isAboutPeople || measure === 'hours' ? filterOf(request).meetingIds : undefined;
    return isSubject
      ? { topic, person, ...period, meetingIds: meetings.map(({ id }) => id) }
      : { person, ...period, meetingIds: open };
  }
  const days = period ? (Date.parse(period.to) - Date.parse(period.from)) / 86_400_000 : Infinity;
  const by =
    measure === 'monthly' || (days > 100 && days < Infinity)
      ? 'month'
      : measure === 'weekday' || days < 7
        ? 'weekday'
        : 'week';
  const counted = call(findMeetings, () => ({ ...scope(), topic: undefined }));
  const time = call(meetingTime, () => ({ ...scope(), by }) as const);
  const talk = call(talkShare, scope);

  function blocks(): Block[] {
    const { meetings } = counted.result!.data;
    if (meetings.length === 0) return [];
    if (measure === 'talk') return viewOf(talk.result!.data, request);
    if (measure === 'people') {
      const people = talk.result!.data.people.toSorted((a, b) => b.meetings - a.meetings);
      const bars = people.map(({ name, meetings: count }) => ({
        label: name,
        value: count,
        text: words.meetings(count),
      }));
      return [
        {
          type: 'metrics',
          cards: [{ label: words.cards.people, value: String(people.length), change: null }],
        },
        rowChart(words.charts.people, bars),
      ];
    }
    if (measure !== 'longest' && measure !== 'shortest') return viewOf(time.result!.data, request);
    const timed = meetings
      .filter(({ durationMs }) => durationMs)
      .sort((a, b) => (a.durationMs! - b.durationMs!) * (measure === 'longest' ? -1 : 1));
    return viewOf({ shape: 'meetings', meetings: timed.slice(0, RANKED_MEETINGS) }, request);
  }

  // "How many are coming to the party?" counts nothing in the library, but someone may have said it.
  const said =
    topic &&
    measure !== 'talk' &&
    !request.follows &&
    !/meeting|会议|[开场]会/i.test(request.question) &&
    search({ ...request, slots: asSearch });
  const isInVain = (): boolean => counted.result!.data.meetings.length === 0;
  return {
    plan: sequence(
      branch(() => isOneMeeting, one.plan, candidates),
      counted,
      branch(isInVain, said ? said.plan : sequence(), isAboutPeople ? talk : time),
    ),
    reply() {
      if (said && isInVain()) return said.reply();
      const { meetings } = counted.result!.data;
      const which =
        meetings.length === 1
          ? meetingName(meetings[0]!, words)
          : isAboutPeople && meetings.length > 0
            ? words.meetings(meetings.length)
            : undefined;
      const shown = blocks();
      const ranked = shown.flatMap((block) =>
        block.type === 'table' ? block.rows.map(({ source }) => source!.meetingId) : [],
      );
      return {
        blocks: withScope(request, scopeText(request, scope(), which), shown),
        sources: meetings.map((meeting) => meetingSource(meeting.id, meeting)),
        focus: { meetingIds: meetings.length === 1 ? [meetings[0]!.id] : ranked },
      };
    },
  };
}
