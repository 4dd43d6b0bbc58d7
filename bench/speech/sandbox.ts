import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { ROOT } from '../../scripts/project.js';
import { createAssistant } from '../../src/main/assistant.ts';
import type { ModelKind } from '../../src/shared/model.ts';
import { EVALUATION } from '../evaluation.ts';

export const THREADS = 2;
export const SPEAKER_MODEL = join(EVALUATION, 'data', 'models', 'campplus-zh-en.onnx');

/** Downloads it first if need be. */
export async function modelFile(kind: ModelKind, choice: string): Promise<string> {
  const assistant = createAssistant();
  const model = await assistant.models.ensure(kind, { choice }).finally(() => assistant.close());
  return model!.path;
}

/** An empty library, and a model folder with only the given files. The hub is out of reach, so nothing is added. */
export class Sandbox {
  readonly #folder = mkdtempSync(join(tmpdir(), 'jiyao-bench-'));

  constructor(models: string[]) {
    mkdirSync(join(this.#folder, 'models'));
    for (const model of models) copyFileSync(model, join(this.#folder, 'models', basename(model)));
  }

  start(...args: string[]): ChildProcessWithoutNullStreams {
    const places = { JIYAO_HOME: join(this.#folder, 'data'), JIYAO_MODELS: join(this.#folder, 'models') };
    const env = { ...process.env, ...places, HF_ENDPOINT: 'http://127.0.0.1:9' };
    return spawn(process.execPath, [join(ROOT, 'bin', 'jiyao.js'), ...args, '--threads', String(THREADS)], {
      env,
    });
  }

  /** The command's standard output. */
  async run(...args: string[]): Promise<string> {
    const child = this.start(...args);
    const [stdout, stderr, [status]] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, 'close'),
    ]);
    if (status !== 0) throw new Error(stderr);
    return stdout;
  }

  [Symbol.dispose](): void {
    rmSync(this.#folder, { recursive: true });
  }
}
