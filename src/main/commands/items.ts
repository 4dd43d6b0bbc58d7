import type { Handlers } from '../../shared/contract.ts';
import type { Assistant } from '../assistant.ts';
import { quoteOf } from '../memory/evidence.ts';
import { listTemplates } from '../notes/templates.ts';

type Names = 'items.add' | 'items.update' | 'items.delete' | 'items.restore' | 'templates.list';

export function itemCommands({ library, home }: Assistant): Handlers<Names> {
  /** The summary repeats items, so it must not keep what the user has just corrected or removed. */
  async function changing<Result>(meetingId: string, change: () => Result): Promise<Result> {
    const { state, notesAuthor } = library.meetings.get(meetingId);
    const result = change();
    if (state === 'ready' && notesAuthor) {
      const { refreshSummary } = await import('../notes/refresh.ts');
      refreshSummary(library, meetingId);
    }
    return result;
  }

  return {
    'items.add': ({ meetingId, content, evidence }) =>
      changing(meetingId, () => {
        const quotes = [...new Set(evidence)].map((id) => quoteOf(library.segments.get(meetingId, id)));
        return library.items.add(meetingId, {
          ...content,
          quotes,
          confidence: 1,
          origin: 'user',
          history: [],
          edited: true,
        });
      }),
    'items.update': ({ meetingId, itemId, change }) =>
      changing(meetingId, () => library.items.edit(meetingId, itemId, change)),
    'items.delete': ({ meetingId, itemId }) =>
      changing(meetingId, () => library.items.delete(meetingId, itemId)),
    'items.restore': ({ meetingId, itemId }) =>
      changing(meetingId, () => library.items.restore(meetingId, itemId)),
    'templates.list': () => listTemplates(home),
  };
}
