import { z } from 'zod';
import { Pcm } from './speech-api.ts';

/** Silero judges this many samples at a time. */
export const FRAME_SAMPLES = 512;

const stream = z.string();

export const voiceApi = {
  /** Whole frames in; for each, 1 if it is speech. A stream keeps the detector's memory between calls. */
  detect: {
    input: z.object({ stream, samples: Pcm }),
    output: z.instanceof(Uint8Array) as z.ZodType<Uint8Array>,
  },
  close: { input: z.object({ stream }), output: z.void() },
  embed: {
    input: z.object({ model: z.string(), samples: Pcm }),
    output: z.instanceof(Float32Array) as z.ZodType<Float32Array>,
  },
};
