import { z } from 'zod';
import { MeetingFigures, meetingFigures } from '../../memory/figures.ts';
import { periodBefore } from '../intent/periods.ts';
import { defineTool, Filter, scopeOf } from './tool.ts';

const Grouping = z.enum(['week', 'month', 'weekday']);

export const meetingTime = defineTool({
  name: 'meeting_time',
  description: 'Counts meetings and the hours spent in them.',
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
      meetingFigures(db, { ...scope, ...period }, 'all')[0] ?? {
        key: '',
        count: 0,
        totalMs: 0,
        averageMs: 0,
      };
    const before = from && to ? totalOf(periodBefore({ from, to })) : null;
    return {
      shape: 'meetingFigures' as const,
      total: totalOf({}),
      before,
      by,
      groups: meetingFigures(db, scope, by),
    };
  },
  summarize: ({ total }) => `${total.count} meetings, ${Math.round(total.totalMs / 60_000)} minutes in all`,
});
