import { z } from 'zod';
import { FoundItem } from '../../../shared/ask.ts';
import { Events } from '../../events.ts';
import { findItems } from '../../memory/item-finder.ts';
import { Library } from '../../memory/library.ts';
import { languageOf } from '../../notes/language.ts';
import { spokenIn } from './transcript.ts';
import { itemLine } from '../tools/list-items.ts';
import { defineTool } from '../tools/tool.ts';

export const takeNotes = defineTool({
  name: 'take_notes',
  description: 'Takes notes on a transcript with the built-in writer, and stores nothing.',
  access: 'clipboard',
  input: z.object({ text: z.string() }),
  output: z.object({ items: z.array(FoundItem) }),
  async run({ text }, { settings, today }, signal) {
    const { startNotes } = await import('../../notes/note-taker.ts');
    const library = new Library(null, new Events());
    try {
      const { id: meetingId } = library.meetings.create({
        startedAt: new Date().toISOString(),
        date: today,
        state: 'processing',
        language: languageOf(text),
      });
      library.segments.add(meetingId, spokenIn(text));
      await startNotes({
        library,
        meetingId,
        settings,
        model: async () => null,
        urgency: 'import',
        signal,
      }).finish();
      return { items: findItems(library.db, { today }, 1000) };
    } finally {
      library.close();
    }
  },
  summarize: ({ items }) => items.map(itemLine).join('\n'),
});
