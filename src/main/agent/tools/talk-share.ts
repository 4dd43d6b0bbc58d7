import { z } from 'zod';
import { TalkFigures, talkFigures } from '../../memory/figures.ts';
import { defineTool, Filter, scopeOf } from './tool.ts';

export const talkShare = defineTool({
  name: 'talk_share',
  description: 'Tells how much each person spoke.',
  example: 'who speaks the most',
  input: Filter.omit({ topic: true, person: true }),
  output: z.object({ shape: z.literal('talk'), people: z.array(TalkFigures) }),
  run: (filter, context) => ({
    shape: 'talk' as const,
    people: talkFigures(context.library.db, scopeOf(filter, context)),
  }),
  summarize: ({ people }) =>
    people.map(({ name, share }) => `${name}: ${Math.round(share * 100)}%`).join('\n'),
});
