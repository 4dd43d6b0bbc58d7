import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { PEERS, Transcribed, type Clip } from './clips.ts';
import { THREADS } from './sandbox.ts';

const PYTHON = join(PEERS, 'python', 'bin', 'python');
const PACKAGES = ['faster-whisper==1.2.1', 'safetensors'];

const python = (...args: string[]): string => execFileSync(PYTHON, args, { encoding: 'utf8' });
const peer = (...args: string[]): string =>
  python(join(import.meta.dirname, 'faster_whisper_peer.py'), ...args);

/** From its own package, with OpenAI's weights at 8 bits. */
export function installFasterWhisper(model: string): void {
  if (existsSync(join(PEERS, model, 'tokenizer.json'))) return;
  console.error(`Installing faster-whisper with ${model}…`);
  execFileSync('python3', ['-m', 'venv', join(PEERS, 'python')]);
  python('-m', 'pip', 'install', '--quiet', ...PACKAGES);
  peer('convert', `openai/${model}`, join(PEERS, model));
}

export const fasterWhisper = (
  model: string,
  mode: 'default' | 'batched',
  { file, language }: Clip,
): Transcribed =>
  Transcribed.parse(JSON.parse(peer(mode, join(PEERS, model), file, language, String(THREADS))));
