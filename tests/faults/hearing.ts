import { join } from 'node:path';
import { forkChild } from '../../src/main/engines/child.ts';
import { TONE_LINES, tones } from './tones.ts';

const STAND_IN = join(import.meta.dirname, 'stand-in-worker.ts');
let toneAudio;

/** Real processes, of which those for Whisper and the voice detector hear tones. */
export const spawnStandIns = (entry, listeners) =>
  forkChild(/(speech|voice)-worker/.test(entry) ? STAND_IN : entry, listeners);

/** The two ways to hear a meeting: what is said, its audio, and the workers that hear it. */
export const HEARING = {
  tones: {
    spawn: spawnStandIns,
    lines: TONE_LINES,
    audio: async () => (toneAudio ??= { mic: tones('mic'), system: tones('system'), mix: tones() }),
  },
  whisper: {
    spawn: forkChild,
    lines: [
      { phrase: 'checkout page', startMs: 700, endMs: 6700 },
      { phrase: 'test plan', startMs: 7300, endMs: 13_200, noted: true },
      { phrase: 'you hear', startMs: 13_800, endMs: 17_200 },
      { phrase: 'password', startMs: 17_800, endMs: 24_000 },
    ],
    audio: async () => {
      const mic = (await import('../support/audio.ts')).fromSample(0, 24.4);
      return { mic, mix: mic };
    },
  },
};
