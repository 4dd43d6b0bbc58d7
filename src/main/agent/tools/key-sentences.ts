import { z } from 'zod';
import { inTextOrder, rankSentences } from '../clipboard/rank.ts';
import { withoutCaptionTimes } from '../clipboard/text.ts';
import { sentencesOf } from '../sentences.ts';
import { defineTool } from './tool.ts';

export const keySentences = defineTool({
  name: 'key_sentences',
  description: 'Picks the sentences that say most about a text.',
  access: 'clipboard',
  input: z.object({ text: z.string() }),
  output: z.object({
    key: z.array(z.string()),
    ranked: z.array(z.object({ text: z.string(), position: z.number() })),
  }),
  async run({ text }, { signal }) {
    const ranked = await rankSentences(await sentencesOf(withoutCaptionTimes(text), signal), signal);
    return {
      ranked,
      key: inTextOrder(ranked.slice(0, Math.min(7, Math.max(3, Math.round(Math.log2(ranked.length)))))),
    };
  },
  summarize: ({ ranked }) => ranked.map(({ text }) => text).join('\n'),
});
