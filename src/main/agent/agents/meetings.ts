import { meetingSource } from '../../../shared/ask.ts';
import { aside, meetingName, say } from '../compose/blocks.ts';
import { viewOf } from '../compose/views.ts';
import { ME } from '../intent/people.ts';
import { branch, call, sequence } from '../plan.ts';
import { findMeetings } from '../tools/find-meetings.ts';
import { talkShare } from '../tools/talk-share.ts';
import { scopeText, withScope, type Job, type Request } from './job.ts';
import { whichMeeting } from './which-meeting.ts';

const MAX_MEETINGS = 200;

/** "What meetings did I have last week?", "when did I last meet Noor?" */
function meetings(request: Request): Job {
  const { topic, isTopicNamed, person, period } = request.slots;
  const filter = {
    topic: isTopicNamed ? topic : undefined,
    person: person === ME ? undefined : person,
    ...period,
  };
  const found = call(findMeetings, () => filter);
  return {
    plan: found,
    reply() {
      const all = found.result!.data.meetings;
      const shown = all.slice(0, MAX_MEETINGS);
      const cut = all.length > shown.length ? [aside(request.words.firstOf(shown.length, all.length))] : [];
      const table = viewOf({ shape: 'meetings', meetings: shown }, request);
      return {
        blocks: withScope(request, scopeText(request, filter), [...table, ...cut]),
        focus: { meetingIds: shown.map(({ id }) => id) },
      };
    },
  };
}

/** "Who was there?" A transcript knows only those who spoke. */
function attendees(request: Request): Job {
  const { slots, words } = request;
  const meeting = whichMeeting(request, {
    ...slots,
    meeting: slots.meeting ?? (slots.topic ? undefined : 'that'),
  });
  const talk = call(talkShare, () => ({ meetingIds: [meeting.found()[0]!.id] }));
  return {
    plan: sequence(
      meeting.plan,
      branch(() => meeting.found()[0], talk),
    ),
    reply() {
      const [found] = meeting.found();
      if (!found) return meeting.notFound();
      const names = talk.result!.data.people.map(({ name }) => name).join(words.comma);
      return {
        blocks: [aside(meetingName(found, words)), say(names ? words.spoke(names) : words.noSpeakers)],
        sources: [meetingSource(found.id, found)],
        focus: { meetingIds: [found.id] },
      };
    },
  };
}

/** Questions about the meetings themselves. People word them as searches, lists, summaries or counts. */
export const LISTINGS = { meetings, attendees };
