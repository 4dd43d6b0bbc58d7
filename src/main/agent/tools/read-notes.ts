import { z } from 'zod';
import { FoundItem, Source } from '../../../shared/ask.ts';
import { MeetingHeader } from '../../../shared/meeting.ts';
import { MASK, maskSecrets } from '../../../shared/secrets.ts';
import { findItems } from '../../memory/item-finder.ts';
import { linesOf } from '../../memory/moments.ts';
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

/** Lines are masked together, since one may ask for a password and the next give it. */
export function masked(lines: Source[]): Source[] {
  const texts = maskSecrets(lines.map(({ text }) => text.replaceAll('\n', ' ')).join('\n')).split('\n');
  return lines.map((line, at) => ({ ...line, text: texts[at] ?? MASK }));
}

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
