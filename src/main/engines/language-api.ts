import { z } from 'zod';

/** Whether a GPU may be used. A worker keeps to what its first call says. */
const device = z.object({ gpu: z.boolean() });
const model = device.extend({ path: z.string(), threads: z.number().int().positive() });
const prompt = z.object({
  model,
  messages: z.array(z.object({ role: z.enum(['system', 'user', 'assistant']), content: z.string() })),
});

/** Progress is the answer's next piece, or empty while the model loads or reads. */
export const languageApi = {
  describe: {
    input: device,
    output: z.object({ gpu: z.union([z.string(), z.literal(false)]), system: z.string() }),
  },
  countTokens: { input: z.object({ model, text: z.string() }), output: z.number(), progress: z.string() },
  generate: {
    input: prompt.extend({ maxTokens: z.number().int().positive(), field: z.string().optional() }),
    output: z.object({ text: z.string(), complete: z.boolean() }),
    progress: z.string(),
  },
  weigh: {
    input: prompt.extend({ options: z.array(z.string()) }),
    output: z.array(z.number()).nullable(),
    progress: z.string(),
  },
};

/** The most that a local model is given. Each token of context costs memory, and on a CPU, time. */
export const CONTEXT_TOKENS = 8192;
