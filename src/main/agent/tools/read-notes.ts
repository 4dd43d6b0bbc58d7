import { z } from 'zod';
import { FoundItem, Source } from '../../../shared/ask.ts';
import { MeetingHeader } from '../../../shared/meeting.ts';
import { maskSecrets } from '../../../shared/secrets.ts';
import { findItems } from '../../memory/item-finder.ts';
import { lastLines } from '../../memory/moments.ts';
import { itemLine } from './list-items.ts';
import { defineTool } from './tool.ts';

const Notes = MeetingHeader.pick({
  title: true,
  date: true,
  state: true,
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

export const masked = (line: Source): Source => ({ ...line, text: maskSecrets(line.text) });

export const readNotes = defineTool({
  name: 'read_notes',
  description: "Gives one meeting's summary, topics and items, and its last lines.",
  input: z.object({ meetingId: z.string() }),
  output: Notes,
  run: ({ meetingId }, { library, today }) => ({
    ...library.meetings.get(meetingId),
    shape: 'notes' as const,
    meetingId,
    people: library.items.people(meetingId),
    items: findItems(library.db, { meetingIds: [meetingId], today }, 1000),
    latest: lastLines(library.db, meetingId, 6).map(masked),
  }),
  summarize: ({ title, summary, items }) =>
    [title, summary, ...items.map(itemLine)].filter(Boolean).join('\n'),
});
