import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { z } from 'zod';
import { ROOT } from '../../scripts/project.js';
import { Spoken } from '../../src/shared/meeting.ts';

export const Transcribed = z.object({ segments: z.array(Spoken) });
export type Transcribed = z.infer<typeof Transcribed>;

const Score = z.object({
  errorRate: z.number().nullable(),
  outputTokens: z.number(),
  speakerAccuracy: z.number().nullable(),
});

export const EVALUATION = join(ROOT, '..', 'shared');
export const speechFile = (name: string, ending: string): string =>
  join(EVALUATION, 'data', 'speech', name + ending);

export function score(name: string, transcript: Transcribed): z.infer<typeof Score> {
  const folder = mkdtempSync(join(tmpdir(), 'jiyao-score-'));
  const file = join(folder, 'transcript.json');
  writeFileSync(file, JSON.stringify(transcript));
  const args = [join(EVALUATION, 'tools', 'score.mjs'), 'speech', speechFile(name, '.ref.json'), file];
  const printed = execFileSync(process.execPath, args, { encoding: 'utf8' });
  rmSync(folder, { recursive: true });
  return Score.parse(JSON.parse(printed));
}

export function speakerCount(name: string): number {
  const Reference = z.object({ segments: z.array(z.object({ speaker: z.string() })) });
  const { segments } = Reference.parse(JSON.parse(readFileSync(speechFile(name, '.ref.json'), 'utf8')));
  return new Set(segments.map(({ speaker }) => speaker)).size;
}
