import { z } from 'zod';
import { MeetingBrief, meetingBriefs } from '../../memory/figures.ts';
import { findMeetings } from './find-meetings.ts';
import { defineTool } from './tool.ts';

/** "Team sync #12" and "Team sync 2027-03-01" have the same title. */
const seriesName = (title: string): string =>
  title
    .toLowerCase()
    .replaceAll(/^[\d\s./-]{6,}|[\s#(（-]*\d[\d\s./-]*[)）]?$/g, '')
    .replaceAll(/[^\p{L}\p{N}]/gu, '');

const keysOf = ({ title, tags }: MeetingBrief): string[] =>
  [seriesName(title), ...tags.map((tag) => `#${tag.toLowerCase()}`)].filter(Boolean);

export const findSeries = defineTool({
  name: 'earlier_in_series',
  description:
    'Lists the earlier meetings that have the same title or a tag in common with one, newest first.',
  input: z.object({ meetingId: z.string() }),
  output: z.object({ shape: z.literal('meetings'), meetings: z.array(MeetingBrief) }),
  run({ meetingId }, { library, hidePrivate }) {
    const meeting = library.meetings.get(meetingId);
    const keys = keysOf(meeting);
    const all = meetingBriefs(library.db, { to: meeting.date, hidePrivate });
    const earlier = all.slice(all.findIndex(({ id }) => id === meetingId) + 1);
    return {
      shape: 'meetings' as const,
      meetings: earlier.filter((other) => keysOf(other).some((key) => keys.includes(key))),
    };
  },
  summarize: findMeetings.summarize,
});
