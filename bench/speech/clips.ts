import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { ROOT } from '../../scripts/project.js';
import { Spoken } from '../../src/shared/meeting.ts';
import { read, seconds, writeWav } from '../../tests/support/audio.ts';
import { EVALUATION } from '../evaluation.ts';

export const Transcribed = z.object({ segments: z.array(Spoken) });
export type Transcribed = z.infer<typeof Transcribed>;

const Reference = z.object({
  language: z.string(),
  segments: z.array(z.looseObject({ end: z.number(), speaker: z.string() })),
});
const Score = z.object({
  errorRate: z.number().nullable(),
  outputTokens: z.number(),
  speakerAccuracy: z.number().nullable(),
});

export interface Clip {
  name: string;
  file: string;
  language: string;
  speakers: number;
  score(transcript: Transcribed): z.infer<typeof Score>;
}

/** Peers and their files, kept between runs. */
export const PEERS = join(ROOT, 'build', 'peers');

/** A file of the evaluation data or, for slow work, its utterances up to a time. */
export function clip(source: string, untilSeconds?: number): Clip {
  const path = (ending: string): string => join(EVALUATION, 'data', 'speech', source + ending);
  const whole = Reference.parse(JSON.parse(readFileSync(path('.ref.json'), 'utf8')));
  const segments = whole.segments.filter(({ end }) => end <= (untilSeconds ?? Infinity));
  const [reference, output] = [join(PEERS, 'reference.json'), join(PEERS, 'output.json')];
  mkdirSync(PEERS, { recursive: true });
  const end = segments.at(-1)?.end ?? 0;
  return {
    name: untilSeconds ? `${source}, first ${Math.round(end)} s` : source,
    file: untilSeconds
      ? writeWav(join(PEERS, `${source}.wav`), seconds(read(path('.flac')), 0, end))
      : path('.flac'),
    language: whole.language,
    speakers: new Set(segments.map(({ speaker }) => speaker)).size,
    score(transcript) {
      writeFileSync(reference, JSON.stringify({ segments }));
      writeFileSync(output, JSON.stringify(transcript));
      const args = [join(EVALUATION, 'tools', 'score.mjs'), 'speech', reference, output];
      return Score.parse(JSON.parse(execFileSync(process.execPath, args, { encoding: 'utf8' })));
    },
  };
}
