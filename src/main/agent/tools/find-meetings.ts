import { z } from 'zod';
import { MeetingBrief, meetingBriefs } from '../../memory/figures.ts';
import { bestMatches, matcherOf, wordsOf } from '../topic.ts';
import { defineTool, Filter, scopeOf, type ToolContext } from './tool.ts';

/** What people call any regular meeting, whatever its title. */
const ANY_MEETING = /^(?:syncs?|checkins?|weekly|例会|周会|同步)$/;

export function titled(meetings: MeetingBrief[], topic: string): MeetingBrief[] {
  const share = matcherOf(topic);
  return bestMatches(meetings, ({ title, tags }) => share([title, ...tags].join(' ')));
}

/** Those with the topic in their title or tags; failing that, those in which it came up. */
function about(meetings: MeetingBrief[], topic: string, { library, settings }: ToolContext): MeetingBrief[] {
  const named = titled(meetings, topic);
  const words = wordsOf(topic).filter((word) => !ANY_MEETING.test(word));
  if (named.length > 0 || words.length === 0) return named.length > 0 ? named : meetings;
  const hits = new Set(library.search.find(words.join(' '), settings.glossary).map(({ id }) => id));
  return meetings.filter(({ id }) => hits.has(id));
}

export const findMeetings = defineTool({
  name: 'find_meetings',
  description: 'Lists meetings by title, subject, participant or date, newest first.',
  input: Filter,
  output: z.object({ shape: z.literal('meetings'), meetings: z.array(MeetingBrief) }),
  run(filter, context) {
    const meetings = meetingBriefs(context.library.db, scopeOf(filter, context));
    return {
      shape: 'meetings' as const,
      meetings: filter.topic ? about(meetings, filter.topic, context) : meetings,
    };
  },
  summarize: ({ meetings }) =>
    meetings
      .slice(0, 20)
      .map(({ date, title }) => `${date} ${title}`)
      .join('\n'),
});
