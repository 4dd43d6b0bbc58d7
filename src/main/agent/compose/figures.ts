import type { Block, Leaf } from '../../../shared/ask.ts';
import { formatClock } from '../../../shared/clock.ts';
import type { countItems } from '../tools/count-items.ts';
import type { meetingTime } from '../tools/meeting-time.ts';
import type { talkShare } from '../tools/talk-share.ts';
import type { DataOf } from '../tools/tool.ts';
import type { Words } from './words.ts';

type Card = Extract<Leaf, { type: 'metrics' }>['cards'][number];
type Bar = Extract<Leaf, { type: 'chart' }>['bars'][number];

const MAX_BARS = 12;

export const duration = (ms: number, words: Words): string => words.duration(Math.round(ms / 60_000));
const percent = (share: number): string => `${Math.round(share * 100)}%`;
const card = (label: string, value: string | number): Card => ({ label, value: String(value), change: null });

const chart = (title: string, bars: Bar[], layout: 'rows' | 'columns' = 'rows'): Leaf => ({
  type: 'chart',
  title,
  layout,
  bars: bars.slice(0, MAX_BARS),
});

export function timeView({ total, before, by, groups }: DataOf<typeof meetingTime>, words: Words): Block[] {
  function withChange(label: string, figure: 'count' | 'totalMs' | 'averageMs'): Card {
    const show = (value: number): string => (figure === 'count' ? String(value) : duration(value, words));
    const difference = total[figure] - (before?.[figure] ?? 0);
    const size = show(Math.abs(difference));
    const sign = size === show(0) ? '±' : difference > 0 ? '+' : '−';
    return { label, value: show(total[figure]), change: before?.count ? words.change(sign + size) : null };
  }
  const cards = [
    withChange(words.cards.count, 'count'),
    withChange(words.cards.hours, 'totalMs'),
    withChange(words.cards.average, 'averageMs'),
  ];
  const bars = groups.slice(-MAX_BARS).map(({ key, count, totalMs }) => ({
    label: by === 'weekday' ? words.weekdays[Number(key) - 1]! : by === 'week' ? key.slice(5) : key,
    value: totalMs,
    text: `${duration(totalMs, words)} · ${words.meetings(count)}`,
  }));
  const layout = by === 'weekday' ? 'rows' : 'columns';
  return [{ type: 'metrics', cards }, ...(bars.length > 1 ? [chart(words.charts[by], bars, layout)] : [])];
}

export function itemFiguresView({ owners }: DataOf<typeof countItems>, words: Words): Block[] {
  const count = owners.reduce((sum, owner) => sum + owner.count, 0);
  const done = owners.reduce((sum, owner) => sum + owner.done, 0);
  const cards = [
    card(words.cards.items, count),
    ...(done > 0 ? [card(words.cards.done, `${done} · ${percent(done / count)}`)] : []),
  ];
  const bars = owners.map(({ owner, count: value }) => ({
    label: owner ?? words.nobody,
    value,
    text: String(value),
  }));
  return [{ type: 'metrics', cards }, ...(bars.length > 1 ? [chart(words.charts.owners, bars)] : [])];
}

export function talkView({ people }: DataOf<typeof talkShare>, words: Words): Block[] {
  const bars = people.map(({ name, share, talkMs }) => ({
    label: name,
    value: share,
    text: talkMs > 0 ? `${percent(share)} · ${formatClock(talkMs)}` : percent(share),
  }));
  return bars.length > 0 ? [chart(words.charts.talk, bars)] : [];
}

export function attendanceView({ people }: DataOf<typeof talkShare>, words: Words): Block[] {
  const bars = people
    .map(({ name, meetings }) => ({ label: name, value: meetings, text: words.meetings(meetings) }))
    .sort((a, b) => b.value - a.value);
  return [
    { type: 'metrics', cards: [card(words.cards.people, people.length)] },
    chart(words.charts.people, bars),
  ];
}
