import { meetingSource } from '../../../shared/ask.ts';
import { aside, firstOf, meetingName, say } from '../compose/blocks.ts';
import { viewOf } from '../compose/views.ts';
import type { Run } from '../orchestrator/run.ts';
import { talkShare } from '../tools/talk-share.ts';
import { idsOf, type Reply, type Request } from './request.ts';
import { namedTopic, otherPerson, scopeText, withScope } from './scope.ts';
import { meetingsIn, noSuchMeeting, thatMeeting } from './which-meeting.ts';

const MAX_MEETINGS = 200;

/** "What meetings did I have last week?", "when did I last meet Noor?" */
async function meetings(request: Request, run: Run): Promise<Reply> {
  const { slots, words } = request;
  const filter = { topic: namedTopic(slots), person: otherPerson(slots), ...slots.period };
  const all = await meetingsIn(run, filter);
  const shown = all.slice(0, MAX_MEETINGS);
  const table = viewOf({ shape: 'meetings', meetings: shown }, request);
  return {
    blocks: withScope(request, scopeText(request, filter), [...table, ...firstOf(shown, all.length, words)]),
    focus: { meetingIds: idsOf(shown) },
  };
}

/** "Who was there?" A transcript knows only those who spoke. */
async function attendees(request: Request, run: Run): Promise<Reply> {
  const { words } = request;
  const meeting = await thatMeeting(request, run);
  if (!meeting) return noSuchMeeting(request, run);
  const { people } = await run.call(talkShare, { meetingIds: [meeting.id] });
  const names = people.map(({ name }) => name).join(words.comma);
  return {
    blocks: [aside(meetingName(meeting, words)), say(names ? words.spoke(names) : words.noSpeakers)],
    sources: [meetingSource(meeting.id, meeting)],
    focus: { meetingIds: [meeting.id] },
  };
}

/** Questions about the meetings themselves. People word them as searches, lists, summaries or counts. */
export const LISTINGS = { meetings, attendees };
