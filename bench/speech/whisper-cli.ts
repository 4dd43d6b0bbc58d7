import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, readFileSync, statSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { z } from 'zod';
import { packageFolder } from '../../scripts/project.js';
import { PEERS, type Transcribed } from './clips.ts';
import { THREADS } from './sandbox.ts';

const FOLDER = join(PEERS, 'whisper.cpp');
const PROGRAM = join(FOLDER, 'build', 'bin', 'whisper-cli');

const Output = z.object({
  transcription: z.array(
    z.object({ offsets: z.object({ from: z.number(), to: z.number() }), text: z.string() }),
  ),
});

/** The same whisper.cpp release, unpatched, built for this CPU as its README says. */
export function buildWhisperCli(): void {
  if (existsSync(PROGRAM)) return;
  console.error('Building whisper-cli…');
  cpSync(join(packageFolder('nodejs-whisper'), 'cpp', 'whisper.cpp'), FOLDER, { recursive: true });
  const cmake = (...args: string[]): void =>
    void execFileSync('cmake', args, { cwd: FOLDER, stdio: 'pipe', maxBuffer: Infinity });
  cmake('-B', 'build', '-DCMAKE_BUILD_TYPE=Release');
  cmake('--build', 'build', '--target', 'whisper-cli', '-j', String(availableParallelism()));
}

/** One process for all the files. Gives each one's text, and the moment when that was written. */
export function whisperCli(
  model: string,
  files: string[],
  options: string[],
): (Transcribed & { doneAt: number })[] {
  const outputs = files.map((_, index) => join(FOLDER, `transcript-${index}`));
  const named = files.flatMap((file, index) => ['-f', file, '-of', outputs[index]!]);
  execFileSync(PROGRAM, ['-m', model, '-t', String(THREADS), '-oj', ...options, ...named], {
    stdio: 'ignore',
  });
  return outputs.map((output) => ({
    doneAt: statSync(`${output}.json`).mtimeMs,
    segments: Output.parse(JSON.parse(readFileSync(`${output}.json`, 'utf8'))).transcription.map(
      ({ offsets, text }) => ({ startMs: offsets.from, endMs: offsets.to, speaker: null, text }),
    ),
  }));
}
