import type { FoundItem, Source } from '../../../shared/ask.ts';
import { itemTable, quotes, say, section } from '../compose/blocks.ts';
import { viewOf } from '../compose/views.ts';
import type { Run } from '../orchestrator/run.ts';
import { takesBack } from '../search/exchange.ts';
import type { Found } from '../search/passages.ts';
import { matcherOf } from '../text/topic.ts';
import { itemLine, listItems } from '../tools/list-items.ts';
import { recallConversation } from '../tools/recall-conversation.ts';
import { searchTranscripts, SHOWN_PASSAGES } from '../tools/search-transcripts.ts';
import { itemsPointedAt, type Reply, type Request } from './request.ts';
import { filterOf, scopeText, withScope } from './scope.ts';

const ASKS_AGAIN =
  /\b(?:again|earlier|i (?:told|gave) you|you (?:said|showed|found))\b|来着|刚才|之前|再说一遍/i;
/** Below this share of the question's words, the passages are only the closest. */
const GOOD_MATCH = 0.6;
const MAX_ITEMS = 3;
const ANSWER = { answerTokens: 80, minCoverage: 0.7, stopsAtDoubt: true };
const ORDERS = { first: 'oldest', last: 'newest', previous: 'newest' } as const;

/** Whether there is anything to look for, or anywhere to look. */
export function canSearch(request: Request): boolean {
  const { topic, person, meetingIds } = filterOf(request);
  return Boolean(topic ?? person ?? meetingIds ?? request.earlier[0]?.focus.itemIds?.length);
}

/** "Who said that?" or "when is that due?" after a list is about its items and the words behind them. */
async function behindItems(request: Request, run: Run): Promise<Reply> {
  const { items } = await run.call(listItems, { ids: itemsPointedAt(request) });
  const blocks = [itemTable(items, request.words), quotes(items.map(({ source }) => [source]))];
  return { blocks: withScope(request, '', items.length > 0 ? blocks : []), focus: request.earlier[0]!.focus };
}

/** The items that are worded like the question, or were drawn from the lines that answer it. */
async function itemsBearingOn(request: Request, run: Run, found: Found): Promise<FoundItem[]> {
  const { topic } = request.slots;
  if (!topic) return [];
  const [best = []] = found.passages;
  const meetingIds = best.slice(0, 1).map(({ meetingId }) => meetingId);
  const lists = await Promise.all([
    run.call(listItems, { ...filterOf(request), person: undefined }),
    run.call(listItems, { meetingIds }),
  ]);
  const items = [...new Map(lists.flatMap((list) => list.items).map((item) => [item.id, item])).values()];

  const isMarked = (line: Source | undefined): boolean =>
    found.marks.some((mark) => line?.text.toLowerCase().includes(mark));
  const lines = [
    ...best.filter((line, at) => isMarked(line) || (at === 1 && isMarked(best[0]))),
    ...found.later.slice(-1),
  ];
  const share = matcherOf(topic);
  const fit = ({ text, source }: FoundItem): number =>
    Number(lines.some(({ segmentId }) => segmentId !== null && segmentId === source.segmentId)) +
    Number(share(text) >= GOOD_MATCH);
  return items
    .filter((item) => fit(item) > 0)
    .sort((a, b) => fit(b) - fit(a))
    .slice(0, MAX_ITEMS);
}

export async function search(request: Request, run: Run): Promise<Reply> {
  const { slots, words, question, earlier } = request;
  const { topic, period, wanted } = slots;
  const filter = filterOf(request);
  if (!topic && !filter.person && earlier[0]?.focus.itemIds?.length) return behindItems(request, run);

  const wish = { wanted, order: ORDERS[slots.meeting as keyof typeof ORDERS] };
  const inScope = await run.step(searchTranscripts, { ...filter, ...wish });
  // In "how much did the fair raise last year?", the period is not when it was said.
  const undated = filterOf({ ...request, slots: { ...slots, period: undefined } });
  const anyDay =
    period && topic && inScope.data.match < GOOD_MATCH
      ? await run.step(searchTranscripts, { ...undated, ...wish })
      : undefined;
  const said = anyDay && anyDay.data.match >= GOOD_MATCH ? anyDay : inScope;
  const { passages, later, match, unheard } = said.data;
  const [items, recalled] = await Promise.all([
    itemsBearingOn(request, run, said.data),
    topic && ASKS_AGAIN.test(question) ? run.step(recallConversation, { topic }) : undefined,
  ]);

  const shown = new Set(passages.flat().map(({ text }) => text));
  const lines = recalled?.data.lines.filter(({ text }) => !shown.has(text)) ?? [];
  const fit = passages.length > 0 && lines.length === 0 ? match : 1;
  const isSure = fit >= GOOD_MATCH;
  // A passage may hold what was later changed. A decision or a todo in the notes is what stands.
  const standing = items.filter(({ kind }) => kind === 'decision' || kind === 'todo');
  const notesLead = isSure && standing.includes(items[0]!) && wanted !== 'mention' && wanted !== 'reason';
  const notes = items.length > 0 ? [section(words.inNotes, true, itemTable(items, words))] : [];
  const missing = unheard.map((word) => `“${word}”`).join(words.comma);
  const blocks = [
    ...viewOf({ shape: 'recalled', lines }, request),
    ...(said === anyDay ? [say(words.otherDays)] : []),
    ...(isSure ? [] : [say([missing && words.unheard(missing), words.closest].join(' ').trim())]),
    ...(notesLead ? [...notes, ...viewOf(said.data, request)] : [...viewOf(said.data, request), ...notes]),
  ];

  const material = [recalled?.summary ?? '', ...standing.map(itemLine), said.summary]
    .flatMap((text) => text.split('\n'))
    .filter(Boolean);
  // Given a plan and its reversal, a small model answers with the plan.
  const isReversed = later.length > 0 || passages.slice(0, SHOWN_PASSAGES).flat().some(takesBack);
  const hasProse = isSure && !isReversed && wanted !== 'mention' && material.length > 0;
  const prose = { task: words.tasks.answer(question), material, wantsMore: lines.length > 0, ...ANSWER };
  return {
    blocks: withScope(request, scopeText(request, filter), blocks),
    fit,
    drawnFrom: lines.flatMap(({ meetingIds }) => meetingIds),
    focus: { meetingIds: [...new Set(passages.map(([line]) => line!.meetingId))] },
    prose: hasProse ? prose : undefined,
  };
}
