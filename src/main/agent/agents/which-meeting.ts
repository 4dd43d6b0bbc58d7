import type { MeetingBrief } from '../../memory/figures.ts';
import { say } from '../compose/blocks.ts';
import { ME } from '../intent/people.ts';
import type { Slots } from '../intent/slots.ts';
import { branch, call, parallel, type Plan } from '../plan.ts';
import { findMeetings, titled } from '../tools/find-meetings.ts';
import { findSeries } from '../tools/find-series.ts';
import type { Reply, Request } from './job.ts';

export interface MeetingFinder {
  plan: Plan;
  /** The meetings that the words may mean, the likeliest first. None before the plan has run. */
  found(): MeetingBrief[];
  /** The likeliest one's id, as a filter takes it. */
  first(): string[];
  /** For when there is none. */
  notFound(): Reply;
}

/** The meeting that "this" or "that" means: the last one talked about, the open one or the running one. */
export function anchorOf({ slots, follows, earlier, meetingId, recordingId }: Request): string | undefined {
  const pointsBack = follows || ['that', 'previous', 'next'].includes(slots.meeting ?? '');
  const talkedAbout = earlier[0]?.focus.meetingIds?.[0];
  return (
    (pointsBack ? talkedAbout : undefined) ??
    meetingId ??
    recordingId ??
    (slots.meeting ? undefined : talkedAbout)
  );
}

export function whichMeeting(request: Request, slots: Slots = request.slots): MeetingFinder {
  const { topic, isTopicNamed, period, meeting: which } = slots;
  const anchor = anchorOf({ ...request, slots });
  const person = slots.person === ME ? undefined : slots.person;
  const isRelative =
    anchor !== undefined && !period && (which === 'previous' || which === 'last' || which === 'next');
  const everything = call(findMeetings, () => ({}));
  const described = call(findMeetings, () => ({ topic, person, ...period }));
  const series = call(findSeries, () => ({ meetingId: anchor!, orSamePeople: true }));

  function found(): MeetingBrief[] {
    const all = everything.result?.data.meetings;
    if (!all) return [];
    const position = all.findIndex(({ id }) => id === anchor);
    const here = all.slice(position, position + 1);
    const matching = described.result?.data.meetings ?? all;
    const isTitled = topic !== undefined && titled(matching, topic).length > 0;
    if (isRelative) {
      if (which === 'next') return all.slice(0, position).reverse();
      // "The last sync" is the one before in this one's series.
      const before = series.result!.data.meetings;
      const others =
        which === 'last' ? matching.filter(({ id }) => id !== request.recordingId) : all.slice(position + 1);
      return before.length > 0 && (!isTitled || titled(before, topic!).length > 0) ? before : others;
    }
    // In an open or running meeting, a subject or a name is something in it. Elsewhere it picks a meeting.
    const isInside = anchor === (request.meetingId ?? request.recordingId) && which !== 'that';
    const narrows = matching.length > 0 ? matching.every(({ id }) => id !== anchor) : isTopicNamed;
    const namesAnother = isTitled || (!isInside && (topic ?? person) !== undefined && narrows);
    if (here.length > 0 && !period && (!namesAnother || (isInside && which === 'this'))) return here;
    // Words that were only left over, as in "I stepped out, what did I miss", name no meeting.
    const isLoose = topic && !isTitled && !isTopicNamed && (which || period);
    const meetings = isLoose
      ? all.filter(({ date }) => !period || (date >= period.from && date <= period.to))
      : matching;
    return which === 'first' ? meetings.toReversed() : meetings;
  }

  return {
    plan: parallel(
      everything,
      branch(() => topic ?? person ?? period, described),
      branch(() => isRelative, series),
    ),
    found,
    first: () =>
      found()
        .slice(0, 1)
        .map(({ id }) => id),
    notFound() {
      const recent = everything.result!.data.meetings.filter(({ title }) => title).slice(0, 3);
      const choices = recent.map(({ title, date }) => ({
        label: request.words.summarizeThis(title, ''),
        text: request.words.summarizeThis(title, date),
        intent: 'summarize' as const,
      }));
      return { blocks: [say(request.words.noMeeting)], choices, drawnFrom: recent.map(({ id }) => id) };
    },
  };
}
