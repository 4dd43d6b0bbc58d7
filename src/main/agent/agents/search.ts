import type { Block, FoundItem, Source } from '../../../shared/ask.ts';
import { aside, itemTable, quotes, say, section } from '../compose/blocks.ts';
import { viewOf } from '../compose/views.ts';
import { branch, call, parallel, sequence } from '../plan.ts';
import { takesBack } from '../search/exchange.ts';
import type { Found } from '../search/passages.ts';
import { itemLine, listItems } from '../tools/list-items.ts';
import { recallConversation } from '../tools/recall-conversation.ts';
import { searchTranscripts, SHOWN_PASSAGES } from '../tools/search-transcripts.ts';
import { matcherOf } from '../topic.ts';
import { filterOf, rowsOf, scopeText, withScope, type Job, type Request } from './job.ts';

const ASKS_AGAIN =
  /\b(?:again|earlier|i (?:told|gave) you|you (?:said|showed|found))\b|来着|刚才|之前|再说一遍/i;
const ASKS_OUTCOME = /\b(?:decid|agree|settle|conclu)|决定|结论|定了|定的/i;
/** Below this share of the question's words, the passages are only the closest. */
const GOOD_MATCH = 0.6;
const MAX_ITEMS = 3;
const ANSWER = { answerTokens: 80, minCoverage: 0.7, stopsAtDoubt: true };

/** "Who said that?" or "when is that due?" after a list is about its items and the words behind them. */
function behindItems(request: Request): Job {
  const shown = call(listItems, () => ({ ids: rowsOf(request) }));
  return {
    plan: shown,
    reply() {
      const { items } = shown.result!.data;
      const blocks = [itemTable(items, request.words), quotes(items.map(({ source }) => [source]))];
      return {
        blocks: withScope(request, '', items.length > 0 ? blocks : []),
        focus: request.earlier[0]!.focus,
      };
    },
  };
}

/** The items that are worded like the question, or were drawn from the lines that answer it. */
function bearingOn(
  request: Request,
  { passages: [best = []], later, marks }: Found,
  items: FoundItem[],
): FoundItem[] {
  const isMarked = (line: Source | undefined): boolean =>
    marks.some((mark) => line?.text.toLowerCase().includes(mark));
  const lines = [
    ...best.filter((line, at) => isMarked(line) || (at === 1 && isMarked(best[0]))),
    ...later.slice(-1),
  ];
  const share = matcherOf(request.slots.topic ?? '');
  const fit = ({ text, source }: FoundItem): number =>
    Number(lines.some(({ segmentId }) => segmentId !== null && segmentId === source.segmentId)) +
    Number(share(text) >= GOOD_MATCH);
  const all = [...new Map(items.map((item) => [item.id, item])).values()];
  const fitting = all.filter((item) => fit(item) > 0).sort((a, b) => fit(b) - fit(a));
  // A decision seldom names its subject, which was clear to everyone there.
  const isDecision = ({ kind, source }: FoundItem): boolean =>
    kind === 'decision' && source.meetingId === best[0]?.meetingId;
  const decisions =
    ASKS_OUTCOME.test(request.question) && !fitting.some(isDecision) ? all.filter(isDecision) : [];
  return [...decisions, ...fitting].slice(0, MAX_ITEMS);
}

/** Null when the question names nothing to look for. */
export function search(request: Request): Job | null {
  const { slots, words, question, earlier } = request;
  const asked = filterOf(request);
  const { topic } = asked;
  if (!topic && !asked.person && earlier[0]?.focus.itemIds?.length) return behindItems(request);
  if (!topic && !asked.person && !asked.meetingIds) return null;

  const order = ({ first: 'oldest', last: 'newest', previous: 'newest' } as const)[slots.meeting as 'first'];
  const inScope = call(searchTranscripts, () => ({ ...asked, wanted: slots.wanted, order }));
  // In "how much did the fair raise last year?", the period is not when it was said.
  const undated = filterOf({ ...request, slots: { ...slots, period: undefined } });
  const anyDay = call(searchTranscripts, () => ({ ...undated, wanted: slots.wanted, order }));
  const isWidened = (): boolean => (anyDay.result?.data.match ?? 0) >= GOOD_MATCH;
  const said = (): NonNullable<typeof inScope.result> => (isWidened() ? anyDay : inScope).result!;
  const worded = call(listItems, () => ({ ...asked, person: undefined }));
  const nearby = call(listItems, () => ({ meetingIds: [said().data.passages[0]![0]!.meetingId] }));
  const recalled = call(recallConversation, () => ({ topic: topic! }));
  return {
    plan: parallel(
      sequence(
        inScope,
        branch(() => slots.period && topic && inScope.result!.data.match < GOOD_MATCH, anyDay),
        branch(() => topic && said().data.passages[0], nearby),
      ),
      branch(() => topic, worded),
      branch(() => topic && ASKS_AGAIN.test(question), recalled),
    ),
    reply() {
      const { data, summary } = said();
      const { passages, match, unheard } = data;
      const known = new Set(passages.flat().map(({ text }) => text));
      const lines = (recalled.result?.data.lines ?? []).filter(({ text }) => !known.has(text));
      const isDoubtful = passages.length > 0 && match < GOOD_MATCH && lines.length === 0;
      const items = bearingOn(
        request,
        data,
        [worded, nearby].flatMap(({ result }) => result?.data.items ?? []),
      );
      // A passage may hold what was later changed. A decision or a todo in the notes is what stands.
      const standing = items.filter(({ kind }) => kind === 'decision' || kind === 'todo');
      const notesLead =
        !isDoubtful &&
        standing.includes(items[0]!) &&
        slots.wanted !== 'mention' &&
        slots.wanted !== 'reason';
      const notes = items.length > 0 ? [section(words.inNotes, true, itemTable(items, words))] : [];
      const missing = unheard.map((word) => `“${word}”`).join(words.comma);
      const blocks: Block[] = [
        ...viewOf({ shape: 'recalled', lines }, request),
        ...(isWidened() ? [say(words.otherDays)] : []),
        ...(isDoubtful ? [say([missing && words.unheard(missing), words.closest].join(' ').trim())] : []),
        ...(notesLead ? [...notes, ...viewOf(data, request)] : [...viewOf(data, request), ...notes]),
      ];
      const material = [recalled.result?.summary ?? '', ...standing.map(itemLine), summary]
        .flatMap((text) => text.split('\n'))
        .filter(Boolean);
      const scope = scopeText(request, asked);
      // Given a plan and its reversal, a small model answers with the plan.
      const isReversed = data.later.length > 0 || passages.slice(0, SHOWN_PASSAGES).flat().some(takesBack);
      const hasProse = !isDoubtful && !isReversed && slots.wanted !== 'mention' && material.length > 0;
      return {
        blocks: blocks.length > 0 ? [aside(scope), ...blocks] : withScope(request, scope, []),
        fit: passages.length > 0 && lines.length === 0 ? match : 1,
        drawnFrom: lines.flatMap(({ meetingIds }) => meetingIds),
        focus: { meetingIds: [...new Set(passages.map(([line]) => line!.meetingId))] },
        prose: hasProse
          ? {
              task: words.tasks.answer(question),
              material,
              wantsMore: lines.length > 0,
              ...ANSWER,
            }
          : undefined,
      };
    },
  };
}
