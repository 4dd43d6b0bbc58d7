import { z } from 'zod';
import { FoundItem, Source } from '../../../shared/ask.ts';
import { MeetingHeader } from '../../../shared/meeting.ts';
import { findItems } from '../../memory/item-finder.ts';
import { linesOf } from '../../memory/moments.ts';
import { masked } from '../search/exchange.ts';
import { itemLine } from './list-items.ts';
import { defineTool } from './tool.ts';

const Notes = MeetingHeader.pick({
  title: true,
  date: true,
  summary: true,
  topics: true,
}).extend({
  shape: z.literal('notes'),
  meetingId: z.string(),
  people: z.array(z.string()),
  items: z.array(FoundItem),
  latest: z.array(Source),
});
export type Notes = z.infer<typeof Notes>;

const LATEST_LINES = 6;

export const readNotes = defineTool({
  name: 'read_notes',
  description: "Gives one meeting's summary, topics and items, and the last lines of a running one.",
  input: z.object({ meetingId: z.string() }),
  output: Notes,
  run({ meetingId }, { library, today }) {
    const header = library.meetings.get(meetingId);
    return {
      ...header,
      shape: 'notes' as const,
      meetingId,
      people: library.items.people(meetingId),
      items: findItems(library.db, { meetingIds: [meetingId], today }, 1000),
      latest: header.state === 'recording' ? masked(linesOf(library.db, meetingId).slice(-LATEST_LINES)) : [],
    };
  },
  summarize: ({ title, summary, items }) =>
    [title, summary, ...items.map(itemLine)].filter(Boolean).join('\n'),
});
