import { z } from 'zod';
import { MeetingBrief, meetingBriefs } from '../../memory/figures.ts';
import type { Scope } from '../../memory/scope.ts';
import { rankMeetings } from '../search/meetings.ts';
import { queryOf } from '../search/query.ts';
import { bestMatches, matcherOf, wordsOf } from '../text/topic.ts';
import { defineTool, Filter, scopeOf, type ToolContext } from './tool.ts';

/** What people call any regular meeting, whatever its title. */
const ANY_MEETING = /^(?:syncs?|checkins?|weekly|例会|周会|同步)$/;

export function titled(meetings: MeetingBrief[], topic: string): MeetingBrief[] {
  const share = matcherOf(topic);
  return bestMatches(meetings, ({ title, tags }) => share([title, ...tags].join(' ')));
}

/** The least part of a topic that a meeting about it holds. */
const ABOUT = 0.6;
/** Beside a meeting that dwells on a topic, one with up to this part of its mentions only touched on it. */
const IN_PASSING = 1 / 3;

/** Those with the topic in their title or tags; failing that, those in which it came up most. */
function about(meetings: MeetingBrief[], topic: string, scope: Scope, context: ToolContext): MeetingBrief[] {
  const named = titled(meetings, topic);
  const words = wordsOf(topic).filter((word) => !ANY_MEETING.test(word));
  if (named.length > 0 || words.length === 0) return named.length > 0 ? named : meetings;
  const query = queryOf(words.join(' '), context.settings.glossary);
  const found = rankMeetings(context.library.db, query, scope).meetings;
  const best = bestMatches(found, ({ share }) => (share >= ABOUT ? share : 0));
  const most = Math.max(...best.map(({ mentions }) => mentions));
  const ids = new Set(best.filter(({ mentions }) => mentions > most * IN_PASSING).map(({ id }) => id));
  return meetings.filter(({ id }) => ids.has(id));
}

export const findMeetings = defineTool({
  name: 'find_meetings',
  description: 'Lists meetings by title, subject, participant or date, newest first.',
  example: 'show the meetings about hiring',
  input: Filter,
  output: z.object({ shape: z.literal('meetings'), meetings: z.array(MeetingBrief) }),
  run(filter, context) {
    const scope = scopeOf(filter, context);
    const meetings = meetingBriefs(context.library.db, scope);
    return {
      shape: 'meetings' as const,
      meetings: filter.topic ? about(meetings, filter.topic, scope, context) : meetings,
    };
  },
  summarize: ({ meetings }) =>
    meetings
      .slice(0, 20)
      .map(({ date, title }) => `${date} ${title}`)
      .join('\n'),
});
