import { z } from 'zod';
import { MeetingFigures, meetingFigures } from '../../memory/figures.ts';
import { dayAfter, periodBefore } from '../intent/periods.ts';
import { defineTool, Filter, scopeOf } from './tool.ts';

const Grouping = z.enum(['week', 'month', 'weekday']);

const none = (key: string): MeetingFigures => ({ key, count: 0, totalMs: 0, averageMs: 0 });

/** A chart shows the weeks and months with no meeting too. */
function withGaps(groups: MeetingFigures[], by: z.infer<typeof Grouping>): MeetingFigures[] {
  if (by === 'weekday' || groups.length === 0) return groups;
  const next = (key: string): string =>
    by === 'week' ? dayAfter(key, 7) : dayAfter(`${key}-28`, 7).slice(0, 7);
  const byKey = new Map(groups.map((group) => [group.key, group]));
  const all: MeetingFigures[] = [];
  for (let { key } = groups[0]!; key < groups.at(-1)!.key; key = next(key))
    all.push(byKey.get(key) ?? none(key));
  return [...all, groups.at(-1)!];
}

export const meetingTime = defineTool({
  name: 'meeting_time',
  description: 'Counts meetings and the hours spent in them.',
  example: 'how long was I in meetings',
  input: Filter.omit({ topic: true }).extend({ by: Grouping.optional().describe('how to group the hours') }),
  output: z.object({
    shape: z.literal('meetingFigures'),
    total: MeetingFigures,
    /** The period of the same length before. */
    before: MeetingFigures.nullable(),
    by: Grouping,
    groups: z.array(MeetingFigures),
  }),
  run({ by = 'week', ...filter }, context) {
    const [{ db }, scope, { from, to }] = [context.library, scopeOf(filter, context), filter];
    const totalOf = (period: object): MeetingFigures =>
      meetingFigures(db, { ...scope, ...period }, 'all')[0] ?? none('');
    const before = from && to ? totalOf(periodBefore({ from, to })) : null;
    return {
      shape: 'meetingFigures' as const,
      total: totalOf({}),
      before,
      by,
      groups: withGaps(meetingFigures(db, scope, by), by),
    };
  },
  summarize: ({ total }) => `${total.count} meetings, ${Math.round(total.totalMs / 60_000)} minutes in all`,
});
