import type { z } from 'zod';
import type { Block, FoundItem, Leaf, Source } from '../../../shared/ask.ts';
import { formatClock } from '../../../shared/clock.ts';
import type { ItemKind } from '../../../shared/item.ts';
import { DOUBTFUL_BELOW } from '../../../shared/limits.ts';
import type { MeetingBrief } from '../../memory/figures.ts';
import type { countItems } from '../tools/count-items.ts';
import type { findMeetings } from '../tools/find-meetings.ts';
import type { listItems } from '../tools/list-items.ts';
import type { meetingTime } from '../tools/meeting-time.ts';
import type { Notes, readNotes } from '../tools/read-notes.ts';
import type { recallConversation } from '../tools/recall-conversation.ts';
import type { searchTranscripts } from '../tools/search-transcripts.ts';
import type { talkShare } from '../tools/talk-share.ts';
import type { Words } from './words-en.ts';

export type Shaped = z.infer<
  (
    | typeof countItems
    | typeof findMeetings
    | typeof listItems
    | typeof meetingTime
    | typeof readNotes
    | typeof recallConversation
    | typeof searchTranscripts
    | typeof talkShare
  )['output']
>;

export interface Style {
  words: Words;
  isDetailed: boolean;
}

const MAX_BARS = 12;
const BRIEF_PASSAGES = 3;

export const say = (text: string): Leaf => ({ type: 'text', text });
export const aside = (text: string): Leaf => ({ type: 'text', text, quiet: true });
export const section = (title: string, open: boolean, ...blocks: Leaf[]): Block => ({
  type: 'section',
  title,
  open,
  blocks,
});

export const meetingSource = (
  meetingId: string,
  { title, date }: Pick<Source, 'title' | 'date'>,
): Source => ({
  meetingId,
  title,
  date,
  segmentId: null,
  startMs: null,
  speaker: null,
  text: '',
});

export const meetingName = ({ title, date }: Pick<Source, 'title' | 'date'>, words: Words): string =>
  words.language === 'zh' ? `${title || words.untitled}（${date}）` : `${title || words.untitled} (${date})`;

export const duration = (ms: number, words: Words): string => words.duration(Math.round(ms / 60_000));
const percent = (share: number): string => `${Math.round(share * 100)}%`;

export const itemText = ({ text, confidence }: FoundItem, words: Words): string =>
  confidence < DOUBTFUL_BELOW ? `${text} ${words.unconfirmed}` : text;

/** A column that would be empty, or the same in every row, is left out. */
export function itemTable(items: FoundItem[], words: Words): Leaf {
  const columns: [string, (item: FoundItem) => string][] = [
    [words.columns.item, (item) => (item.done ? '✓ ' : '') + itemText(item, words)],
    [
      words.columns.kind,
      ({ kind }) => (items.some((other) => other.kind !== items[0]!.kind) ? words.kind[kind] : ''),
    ],
    [words.columns.owner, ({ owner }) => owner ?? ''],
    [words.columns.due, ({ due }) => due ?? ''],
  ];
  const used = columns.filter(([, cell]) => items.some((item) => cell(item)));
  const rows = items.map((item) => ({ cells: used.map(([, cell]) => cell(item)), source: item.source }));
  return { type: 'table', columns: used.map(([name]) => name), rows };
}

function meetingTable(meetings: MeetingBrief[], words: Words): Leaf {
  const rows = meetings.map((meeting) => ({
    cells: [
      meeting.title || words.untitled,
      meeting.date,
      meeting.durationMs ? duration(meeting.durationMs, words) : '',
    ],
    source: meetingSource(meeting.id, meeting),
  }));
  return { type: 'table', columns: [words.columns.meeting, words.columns.date, words.columns.length], rows };
}

function notesView(notes: Notes, { words, isDetailed }: Style): Block[] {
  const isLive = notes.state === 'recording';
  const ofKind = (kind: ItemKind): Block[] => {
    const items = notes.items.filter((item) => item.kind === kind);
    const isOpen = isDetailed || kind === 'decision' || kind === 'todo';
    return items.length > 0
      ? [section(`${words.kinds[kind]} · ${items.length}`, isOpen, itemTable(items, words))]
      : [];
  };
  const topics = notes.topics.map(({ title, startMs, segmentId }) => ({
    cells: [title],
    source: { ...meetingSource(notes.meetingId, notes), segmentId, startMs, text: title },
  }));
  return [
    aside([meetingName(notes, words), notes.people.join(words.comma)].filter(Boolean).join(' · ')),
    say(notes.summary || words.noSummary),
    ...(isLive && notes.latest.length > 0
      ? [section(words.justNow, true, { type: 'quotes', passages: [notes.latest] })]
      : []),
    ...(['decision', 'todo', 'requirement', 'risk', 'question'] as const).flatMap(ofKind),
    ...(topics.length > 1
      ? [section(words.topics, isDetailed, { type: 'table', columns: [words.topics], rows: topics })]
      : []),
  ];
}

function timeView(
  { total, before, by, groups }: Extract<Shaped, { shape: 'meetingFigures' }>,
  words: Words,
): Block[] {
  const card = (
    label: string,
    figure: 'count' | 'totalMs' | 'averageMs',
  ): Extract<Leaf, { type: 'metrics' }>['cards'][number] => {
    const show = (value: number): string => (figure === 'count' ? String(value) : duration(value, words));
    const difference = total[figure] - (before?.[figure] ?? 0);
    const sign = show(Math.abs(difference)) === show(0) ? '±' : difference > 0 ? '+' : '−';
    return {
      label,
      value: show(total[figure]),
      change: before?.count ? words.change(sign + show(Math.abs(difference))) : null,
    };
  };
  const bars = groups.slice(-MAX_BARS).map(({ key, count, totalMs }) => ({
    label: by === 'weekday' ? words.weekdays[Number(key) - 1]! : by === 'week' ? key.slice(5) : key,
    value: totalMs,
    text: `${duration(totalMs, words)} · ${words.meetings(count)}`,
  }));
  const cards = [
    card(words.cards.count, 'count'),
    card(words.cards.hours, 'totalMs'),
    card(words.cards.average, 'averageMs'),
  ];
  const chart: Leaf = {
    type: 'chart',
    title: words.charts[by],
    layout: by === 'weekday' ? 'rows' : 'columns',
    bars,
  };
  return [{ type: 'metrics', cards }, ...(bars.length > 1 ? [chart] : [])];
}

export const rowChart = (title: string, bars: Extract<Leaf, { type: 'chart' }>['bars']): Leaf => ({
  type: 'chart',
  title,
  layout: 'rows',
  bars: bars.slice(0, MAX_BARS),
});

/** A result's shape picks its view. An empty result has none. */
export function viewOf(data: Shaped, style: Style): Block[] {
  const { words, isDetailed } = style;
  switch (data.shape) {
    case 'meetings':
      return data.meetings.length > 0 ? [meetingTable(data.meetings, words)] : [];
    case 'items': {
      const { items, total } = data;
      return total === 0
        ? []
        : [
            itemTable(items, words),
            ...(total > items.length ? [aside(words.firstOf(items.length, total))] : []),
          ];
    }
    case 'notes':
      return notesView(data, style);
    case 'passages': {
      const rest = isDetailed ? [] : data.passages.slice(BRIEF_PASSAGES);
      const first: Leaf = {
        type: 'quotes',
        passages: data.passages.slice(0, data.passages.length - rest.length),
      };
      const more =
        rest.length > 0 ? [section(words.more(rest.length), false, { type: 'quotes', passages: rest })] : [];
      return data.passages.length > 0 ? [first, ...more] : [];
    }
    case 'recalled':
      return data.lines.length > 0
        ? [section(words.earlier, true, ...data.lines.map(({ text }) => say(text)))]
        : [];
    case 'meetingFigures':
      return timeView(data, words);
    case 'talk': {
      const bars = data.people.map(({ name, share, talkMs }) => ({
        label: name,
        value: share,
        text: talkMs > 0 ? `${percent(share)} · ${formatClock(talkMs)}` : percent(share),
      }));
      return bars.length > 0 ? [rowChart(words.charts.talk, bars)] : [];
    }
    case 'itemFigures': {
      const sum = (figure: 'count' | 'done'): number =>
        data.owners.reduce((all, owner) => all + owner[figure], 0);
      const cards = [
        { label: words.cards.items, value: String(sum('count')), change: null },
        ...(sum('done') > 0
          ? [
              {
                label: words.cards.done,
                value: `${sum('done')} · ${percent(sum('done') / sum('count'))}`,
                change: null,
              },
            ]
          : []),
      ];
      const bars = data.owners.map(({ owner, count }) => ({
        label: owner ?? words.nobody,
        value: count,
        text: String(count),
      }));
      return [{ type: 'metrics', cards }, ...(bars.length > 1 ? [rowChart(words.charts.owners, bars)] : [])];
    }
  }
}

export const leavesOf = (blocks: Block[]): Leaf[] =>
  blocks.flatMap((block) => (block.type === 'section' ? block.blocks : [block]));

export const sourcesOf = (blocks: Block[]): Source[] =>
  leavesOf(blocks).flatMap((leaf) =>
    leaf.type === 'quotes'
      ? leaf.passages.flat()
      : leaf.type === 'table'
        ? leaf.rows.flatMap(({ source }) => source ?? [])
        : [],
  );
