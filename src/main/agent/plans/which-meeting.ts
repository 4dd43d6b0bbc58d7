import type { FoundItem } from '../../../shared/ask.ts';
import type { ItemKind } from '../../../shared/item.ts';
import type { MeetingBrief } from '../../memory/figures.ts';
import type { Slots } from '../intent/slots.ts';
import type { Run } from '../orchestrator/run.ts';
import { findMeetings, titled } from '../tools/find-meetings.ts';
import { findSeries } from '../tools/find-series.ts';
import { listItems } from '../tools/list-items.ts';
import type { Filter } from '../tools/tool.ts';
import { idsOf, justSay, type Reply, type Request } from './request.ts';
import { otherPerson } from './scope.ts';

const OFFERED_MEETINGS = 3;
export const A_MEETING = /\b(?:meeting|call|sync|stand.?up|retro)s?\b|[那这][场次]|[的个开场]会|会[上里议]/i;

export const meetingsIn = async (run: Run, filter: Filter = {}): Promise<MeetingBrief[]> =>
  (await run.call(findMeetings, filter)).meetings;

/** The meeting that "this" or "that" means: the last one talked about, the open one or the running one. */
export function anchorOf({ slots, follows, earlier, meetingId, recordingId }: Request): string | undefined {
  const talkedAbout = earlier[0]?.focus.meetingIds?.[0];
  const pointsBack = follows || ['that', 'previous', 'next'].includes(slots.meeting ?? '');
  if (pointsBack && talkedAbout) return talkedAbout;
  return meetingId ?? recordingId ?? (slots.meeting ? undefined : talkedAbout);
}

/** "The second one", after a list of meetings. */
export function meetingPointedAt({ slots: { rows: [row = 0] = [] }, earlier }: Request): string | undefined {
  const { meetingIds = [], itemIds } = earlier[0]?.focus ?? {};
  return row > 0 && !itemIds ? meetingIds[row - 1] : undefined;
}

/** The meetings that a question, or some other `slots`, may mean: the likeliest first. */
export async function meetingsMeant(
  request: Request,
  run: Run,
  slots = request.slots,
): Promise<MeetingBrief[]> {
  const { topic, isTopicNamed, period, meeting: which } = slots;
  const row = meetingPointedAt(request);
  if (row) return meetingsIn(run, { meetingIds: [row] });

  const person = otherPerson(slots);
  const all = await meetingsIn(run);
  const matching = (topic ?? person ?? period) ? await meetingsIn(run, { topic, person, ...period }) : all;
  const isTitled = topic !== undefined && titled(matching, topic).length > 0;
  const anchor = period ? undefined : anchorOf({ ...request, slots });
  const at = all.findIndex(({ id }) => id === anchor);
  const here = all[at];

  if (here && which === 'next') return all.slice(0, at).reverse();
  if (here && (which === 'previous' || which === 'last')) {
    // "The last sync" is the one before in this one's series.
    const { meetings: series } = await run.call(findSeries, { meetingId: here.id, orSamePeople: true });
    if ((isTitled ? titled(series, topic) : series).length > 0) return series;
    return which === 'last' ? matching.filter(({ id }) => id !== request.recordingId) : all.slice(at + 1);
  }
  if (here) {
    // In an open or running meeting, a subject or a name is something in it. Elsewhere it picks a meeting.
    const isInside = here.id === (request.meetingId ?? request.recordingId) && which !== 'that';
    const isElsewhere = matching.length > 0 ? !idsOf(matching).includes(here.id) : isTopicNamed;
    if (isInside ? which === 'this' || !isTitled : !isTitled && !isElsewhere) return [here];
  }
  // Words that were only left over, as in "I stepped out, what did I miss", name no meeting.
  const isLoose = topic && !isTitled && !isTopicNamed && (which ?? period);
  const meetings = isLoose ? await meetingsIn(run, { ...period }) : matching;
  return which === 'first' ? meetings.toReversed() : meetings;
}

/** The likeliest meeting for the first of `wishes` that any fits. */
export async function firstMeeting(
  request: Request,
  run: Run,
  ...wishes: Slots[]
): Promise<MeetingBrief | undefined> {
  for (const slots of wishes) {
    const [meeting] = await meetingsMeant(request, run, slots);
    if (meeting) return meeting;
  }
  return undefined;
}

/** The meeting that a question names or, if it names none, the one just talked about. */
export function thatMeeting(request: Request, run: Run): Promise<MeetingBrief | undefined> {
  const { slots } = request;
  return firstMeeting(request, run, {
    ...slots,
    meeting: slots.meeting ?? (slots.topic ? undefined : 'that'),
  });
}

export async function noSuchMeeting({ words, slots, question }: Request, run: Run): Promise<Reply> {
  const recent = (await meetingsIn(run)).filter(({ title }) => title).slice(0, OFFERED_MEETINGS);
  const choices = recent.map(({ title, date }) => ({
    label: words.summarizeThis(title, ''),
    text: words.summarizeThis(title, date),
    intent: 'summarize' as const,
  }));
  const instead = slots.topic
    ? [{ label: words.intents.search, text: question, intent: 'search' as const }]
    : [];
  return { ...justSay(words.noMeeting, [...instead, ...choices]), drawnFrom: idsOf(recent) };
}

/** What the earlier meetings of one's series left open. */
export async function leftOpenBefore(run: Run, meetingId: string, kinds: ItemKind[]): Promise<FoundItem[]> {
  const { meetings } = await run.call(findSeries, { meetingId });
  return (await run.call(listItems, { meetingIds: idsOf(meetings), kinds, status: 'open' })).items;
}
