import { z } from 'zod';
import { MeetingBrief, meetingBriefs, withSamePeople } from '../../memory/figures.ts';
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
  input: z.object({
    meetingId: z.string(),
    /** Where there is no series, the meetings of the same people stand in for it. */
    orSamePeople: z.boolean().optional(),
  }),
  output: z.object({ shape: z.literal('meetings'), meetings: z.array(MeetingBrief) }),
  run({ meetingId, orSamePeople }, { library, hidePrivate }) {
    const meeting = library.meetings.get(meetingId);
    const keys = keysOf(meeting);
    const all = meetingBriefs(library.db, { to: meeting.date, hidePrivate });
    const earlier = all.slice(all.findIndex(({ id }) => id === meetingId) + 1);
    const series = earlier.filter((other) => keysOf(other).some((key) => keys.includes(key)));
    const alike = new Set(orSamePeople && series.length === 0 ? withSamePeople(library.db, meetingId) : []);
    return {
      shape: 'meetings' as const,
      meetings: [...series, ...earlier.filter(({ id }) => alike.has(id))],
    };
  },
  summarize: findMeetings.summarize,
});
