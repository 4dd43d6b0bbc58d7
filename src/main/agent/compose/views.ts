import type { z } from 'zod';
import { meetingSource, type Block, type Leaf } from '../../../shared/ask.ts';
import { formatClock } from '../../../shared/clock.ts';
import type { ItemKind } from '../../../shared/item.ts';
import type { MeetingBrief } from '../../memory/figures.ts';
import type { countItems } from '../tools/count-items.ts';
import type { findMeetings } from '../tools/find-meetings.ts';
import type { listItems } from '../tools/list-items.ts';
import type { meetingTime } from '../tools/meeting-time.ts';
import type { Notes, readNotes } from '../tools/read-notes.ts';
import type { recallConversation } from '../tools/recall-conversation.ts';
import { SHOWN_PASSAGES, type searchTranscripts } from '../tools/search-transcripts.ts';
import type { talkShare } from '../tools/talk-share.ts';
import { aside, itemTable, MAX_BARS, meetingName, quotes, rowChart, say, section } from './blocks.ts';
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

const duration = (ms: number, words: Words): string => words.duration(Math.round(ms / 60_000));
const percent = (share: number): string => `${Math.round(share * 100)}%`;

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
    ...(notes.latest.length > 0 ? [section(words.justNow, true, quotes([notes.latest]))] : []),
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

function passagesView(
  { passages, later, marks }: Extract<Shaped, { shape: 'passages' }>,
  { words, isDetailed }: Style,
): Block[] {
  const shown = later.length > 0 ? 1 : isDetailed ? passages.length : SHOWN_PASSAGES;
  const rest = passages.slice(shown);
  return [
    ...(passages.length > 0 ? [quotes(passages.slice(0, shown), marks)] : []),
    ...(later.length > 0 ? [section(words.later, true, quotes([later], marks))] : []),
    ...(rest.length > 0 ? [section(words.more(rest.length), isDetailed, quotes(rest, marks))] : []),
  ];
}

function itemFiguresView({ owners }: Extract<Shaped, { shape: 'itemFigures' }>, words: Words): Block[] {
  const count = owners.reduce((sum, owner) => sum + owner.count, 0);
  const done = owners.reduce((sum, owner) => sum + owner.done, 0);
  const cards = [
    { label: words.cards.items, value: String(count), change: null },
    ...(done > 0
      ? [{ label: words.cards.done, value: `${done} · ${percent(done / count)}`, change: null }]
      : []),
  ];
  const bars = owners.map(({ owner, count: value }) => ({
    label: owner ?? words.nobody,
    value,
    text: String(value),
  }));
  return [{ type: 'metrics', cards }, ...(bars.length > 1 ? [rowChart(words.charts.owners, bars)] : [])];
}

/** A result's shape picks its view. An empty result has none. */
export function viewOf(data: Shaped, style: Style): Block[] {
  const { words } = style;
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
    case 'passages':
      return passagesView(data, style);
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
    case 'itemFigures':
      return itemFiguresView(data, words);
  }
}
