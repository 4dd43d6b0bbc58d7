import { aside, itemTable, say, section, viewOf } from '../compose/views.ts';
import { branch, call, parallel } from '../plan.ts';
import { itemLine, listItems } from '../tools/list-items.ts';
import { recallConversation } from '../tools/recall-conversation.ts';
import { searchTranscripts } from '../tools/search-transcripts.ts';
import { matcherOf } from '../topic.ts';
import { filterOf, rowsOf, scopeText, withScope, type Job, type Request } from './job.ts';

const ASKS_AGAIN =
  /\b(?:again|earlier|i (?:told|gave) you|you (?:said|showed|found))\b|来着|刚才|之前|再说一遍/i;
/** Below this share of the question's words, the passages are only the closest. */
const GOOD_MATCH = 0.6;
const MAX_ITEMS = 3;

/** Null when the question names nothing to look for. */
export function search(request: Request): Job | null {
  const { slots, words, question, earlier } = request;
  const filter = filterOf(request);
  const { topic } = filter;
  const shownIds = earlier[0]?.focus.itemIds ?? [];
  // "Who said that?" after a list asks for the words behind its items.
  if (!topic && !filter.person && shownIds.length > 0) {
    const shown = call(listItems, () => ({ ids: rowsOf(request) }));
    const passages = (): Parameters<typeof viewOf>[0] => ({
      shape: 'passages',
      match: 1,
      unheard: [],
      passages: shown.result!.data.items.map(({ source }) => [source]),
    });
    return {
      plan: shown,
      reply: () => ({
        blocks: withScope(request, '', viewOf(passages(), request)),
        focus: { itemIds: shownIds },
      }),
    };
  }
  if (!topic && !filter.person && !filter.meetingIds) return null;

  const said = call(searchTranscripts, () => ({ ...filter, oldestFirst: slots.meeting === 'first' }));
  const noted = call(listItems, () => ({ ...filter, person: undefined }));
  const recalled = call(recallConversation, () => ({ topic: topic! }));
  return {
    plan: parallel(
      said,
      branch(() => topic, noted),
      branch(() => topic && ASKS_AGAIN.test(question), recalled),
    ),
    reply() {
      const { passages, match, unheard } = said.result!.data;
      const share = matcherOf(topic ?? '');
      const items = (noted.result?.data.items ?? [])
        .filter(({ text }) => share(text) >= GOOD_MATCH)
        .slice(0, MAX_ITEMS);
      const known = new Set(passages.flat().map(({ text }) => text));
      const lines = (recalled.result?.data.lines ?? []).filter(({ text }) => !known.has(text));
      const doubts = [
        unheard.length > 0 && words.unheard(unheard.map((word) => `“${word}”`).join(words.comma)),
        words.closest,
      ];
      const isDoubtful = passages.length > 0 && match < GOOD_MATCH && lines.length === 0;
      const noteBlocks = items.length > 0 ? [section(words.inNotes, true, itemTable(items, words))] : [];
      // A passage may hold what was later reversed. A decision in the notes is what stands.
      const isDecided = items.some(({ kind }) => kind === 'decision');
      const blocks = [
        ...viewOf({ shape: 'recalled', lines }, request),
        ...(isDoubtful ? [say(doubts.filter(Boolean).join(' '))] : []),
        ...(isDecided ? noteBlocks : []),
        ...viewOf(said.result!.data, request),
        ...(isDecided ? [] : noteBlocks),
      ];
      const material = [
        recalled.result?.summary,
        ...items.filter(({ kind }) => kind === 'decision').map(itemLine),
        said.result!.summary,
      ]
        .flatMap((summary) => summary?.split('\n') ?? [])
        .filter(Boolean);
      return {
        blocks:
          blocks.length > 0
            ? [aside(scopeText(request, filter)), ...blocks]
            : withScope(request, scopeText(request, filter), []),
        fit: isDoubtful ? match : 1,
        drawnFrom: lines.flatMap(({ meetingIds }) => meetingIds),
        focus: { meetingIds: [...new Set(passages.map(([line]) => line!.meetingId))] },
        prose:
          isDoubtful || material.length === 0
            ? undefined
            : { task: words.tasks.answer(question), material, wantsMore: lines.length > 0, answerTokens: 80 },
      };
    },
  };
}
