import { z } from 'zod';
import { linesOf } from '../../formats/out/plain.ts';
import { beginningOf, bestMatches, matcherOf, wordsOf } from '../text/topic.ts';
import { defineTool } from './tool.ts';

const Line = z.object({ by: z.enum(['user', 'answer']), text: z.string(), meetingIds: z.array(z.string()) });

export const recallConversation = defineTool({
  name: 'recall_conversation',
  description: 'Finds the exact words of earlier questions and answers in this conversation.',
  input: z.object({ topic: z.string().max(500).describe('the subject, in a few words') }),
  output: z.object({ shape: z.literal('recalled'), lines: z.array(Line) }),
  run({ topic }, { conversation }) {
    const share = matcherOf(topic);
    const lines = conversation
      .holding(wordsOf(topic).map(beginningOf), 30)
      .flatMap(({ turn, meetingIds }) => [
        // An earlier search for the same thing tells nothing about it.
        ...(turn.intent === 'search' && turn.sources.length > 0
          ? []
          : [{ by: 'user' as const, text: turn.question, meetingIds }]),
        ...[...turn.sources.map(({ text }) => text), ...linesOf(turn.modelText)].map((text) => ({
          by: 'answer' as const,
          text,
          meetingIds,
        })),
      ]);
    const distinct = [...new Map(lines.map((line) => [line.text, line])).values()];
    const told = distinct.filter(({ by, text }) => by === 'answer' || !/[?？]$|^what|来着/i.test(text));
    return { shape: 'recalled' as const, lines: bestMatches(told, ({ text }) => share(text)).slice(-3) };
  },
  summarize: ({ lines }) => lines.map(({ text }) => text).join('\n'),
});
