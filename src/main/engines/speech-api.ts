import { z } from 'zod';

export const Pcm = z.instanceof(Int16Array) as z.ZodType<Int16Array>;

export const SpeechRequest = z.object({
  /** At most 30 seconds. */
  samples: Pcm,
  /** A language code, or `auto`. */
  language: z.string(),
  /** Under `auto`: the languages of the meeting so far, the latest first. */
  heardLanguages: z.array(z.string()),
  /** The tokens of earlier results, in the first of `heardLanguages`. */
  context: z.array(z.number()),
  vocabulary: z.array(z.string()),
  /** Gives the first result, sound or not. */
  isPartial: z.boolean(),
  /** Audio that mixes languages then gets no text: the caller asks again for its parts. */
  canSplit: z.boolean(),
});
export type SpeechRequest = z.infer<typeof SpeechRequest>;

/** Times count from the start of the request's samples. */
export const Phrase = z.object({ startMs: z.number(), endMs: z.number(), text: z.string() });
export type Phrase = z.infer<typeof Phrase>;

export const SpeechResult = z.object({
  language: z.string(),
  /** Whisper's probability that the audio is in that language; 1 when it was given. */
  languageCertainty: z.number(),
  /** The audio also holds another language, which Whisper will have skipped or translated. */
  isMixed: z.boolean(),
  phrases: z.array(Phrase),
  tokens: z.array(z.number()),
  /** False when the text loops, is a wild guess, or is too short for the speech. */
  isSound: z.boolean(),
});
export type SpeechResult = z.infer<typeof SpeechResult>;

const Setup = z.object({ model: z.string(), gpu: z.boolean(), threads: z.number() });

export const speechApi = {
  describe: { input: z.object({}), output: z.object({ system: z.string(), gpus: z.array(z.string()) }) },
  /** Runs the encoder ahead of a `recognize` for the same samples, which works without it too. */
  prepare: { input: Setup.extend({ samples: Pcm }), output: z.void() },
  recognize: { input: Setup.extend({ request: SpeechRequest }), output: SpeechResult },
};
