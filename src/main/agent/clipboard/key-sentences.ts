import { z } from 'zod';
import { withoutBoilerplate } from './boilerplate.ts';
import { inTextOrder, rankSentences } from './rank.ts';
import { bySpeaker } from './transcript.ts';
import { sentencesOf } from './sentences.ts';
import { defineTool } from '../tools/tool.ts';

export const keySentences = defineTool({
  name: 'key_sentences',
  description: 'Picks the sentences that say most about a text.',
  access: 'clipboard',
  input: z.object({ text: z.string(), isTranscript: z.boolean().optional() }),
  output: z.object({
    key: z.array(z.string()),
    ranked: z.array(z.object({ text: z.string(), position: z.number() })),
  }),
  async run({ text, isTranscript }, _, signal) {
    const ranked = await rankSentences(
      await sentencesOf(isTranscript ? bySpeaker(text) : withoutBoilerplate(text), signal),
      signal,
    );
    return {
      ranked,
      key: inTextOrder(ranked.slice(0, Math.min(7, Math.max(3, Math.round(Math.log2(ranked.length)))))),
    };
  },
  summarize: ({ ranked }) => ranked.map(({ text }) => text).join('\n'),
});
