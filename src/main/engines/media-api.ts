import { z } from 'zod';
import { Pcm } from './speech-api.ts';

const stream = z.string();
const path = z.string();

export const MediaInfo = z.object({
  /** What the file's header says, where it does. */
  durationMs: z.number().nullable(),
  recordedAt: z.iso.datetime().nullable(),
});
export type MediaInfo = z.infer<typeof MediaInfo>;

export const mediaApi = {
  probe: { input: z.object({ path }), output: MediaInfo },
  startReading: { input: z.object({ stream, path }), output: z.void() },
  /** The next seconds as 16 kHz mono, or null at the end. */
  read: { input: z.object({ stream }), output: Pcm.nullable() },
  startWriting: { input: z.object({ stream, path }), output: z.void() },
  /** Null ends the file. */
  write: { input: z.object({ stream, samples: Pcm.nullable() }), output: z.void() },
  close: { input: z.object({ stream }), output: z.void() },
};
