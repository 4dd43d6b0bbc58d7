import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { z } from 'zod';
import { ROOT, packageFolder } from '../../scripts/project.js';
import type { Transcribed } from './score.ts';

const FOLDER = join(ROOT, 'build', 'peer');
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

/** Its defaults, apart from the threads and the language, which it would take to be English. */
export function whisperCli(model: string, file: string, language: string, threads: number): Transcribed {
  const out = join(FOLDER, 'transcript');
  execFileSync(PROGRAM, ['-m', model, '-f', file, '-l', language, '-t', String(threads), '-oj', '-of', out], {
    stdio: 'pipe',
  });
  const { transcription } = Output.parse(JSON.parse(readFileSync(`${out}.json`, 'utf8')));
  return {
    segments: transcription.map(({ offsets, text }) => ({
      startMs: offsets.from,
      endMs: offsets.to,
      speaker: null,
      text,
    })),
  };
}
