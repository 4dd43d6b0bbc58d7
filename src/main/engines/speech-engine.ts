import { statSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import PQueue from 'p-queue';
import type { SpawnChild } from './child.ts';
import { speechApi, type SpeechRequest, type SpeechResult } from './speech-api.ts';
import { SupervisedWorker, againIfLost } from './supervisor.ts';

const IDLE_MS = 2 * 60_000;
/** Each lane has a whisper state of its own, and a thread of libuv's pool of four. */
const MAX_LANES = 4;
/** A request this short of finishing is hung: ten times what one slow core needs for a full window. */
const TIMEOUT_MS_PER_MODEL_MB = 400;

/** Whisper gains little past eight threads, and a video call needs the rest. */
export const defaultThreads = (): number => {
  const cores = availableParallelism();
  return cores <= 4 ? cores : Math.min(8, Math.max(4, Math.floor(cores / 2)));
};

interface SpeechModel {
  path: string;
  languages: string[] | null;
}

export interface Recognizer {
  /** How many requests run side by side. */
  readonly lanes: number;
  /** Set for a model that knows one language, and so cannot tell languages apart. */
  readonly onlyLanguage: string | undefined;
  recognize(request: SpeechRequest, signal: AbortSignal): Promise<SpeechResult>;
}

/** Whisper in a supervised process, one for each model in use. */
export class SpeechEngine {
  readonly #spawn: SpawnChild;
  readonly #workers = new Map<string, SupervisedWorker<typeof speechApi>>();

  constructor(spawn: SpawnChild) {
    this.#spawn = spawn;
  }

  /**
   * For `delay`, every thread works on one request. For `throughput`, each lane has a request of its own,
   * which is faster overall because threads never wait for each other.
   */
  open(file: SpeechModel, threads: number, goal: 'delay' | 'throughput'): Recognizer {
    const model = file.path;
    const worker = this.#workerFor(model);
    const lanes = goal === 'delay' ? 1 : threads <= MAX_LANES ? threads : threads % 4 === 0 ? 4 : 2;
    const queue = new PQueue({ concurrency: lanes });
    const timeoutMs = Math.max(20_000, (statSync(model).size / 1e6) * TIMEOUT_MS_PER_MODEL_MB);
    const setup = { model, gpu: true, threads: Math.floor(threads / lanes) };
    return {
      lanes,
      onlyLanguage: file.languages?.length === 1 ? file.languages[0] : undefined,
      recognize: (request, signal) =>
        queue.add(() =>
          againIfLost(() => worker.call('recognize', { ...setup, request }, { signal, timeoutMs })),
        ),
    };
  }

  /** The GPUs, backends and CPU instructions that whisper.cpp uses. */
  async describe(): Promise<string[]> {
    const { system, gpus } = await this.#workerFor('').call('describe', {}, { timeoutMs: 30_000 });
    const features = [...system.matchAll(/(\w+) (?::|= 1)/g)]
      .map((match) => match[1]!)
      .filter((name) => name !== 'WHISPER');
    return [...gpus.map((name) => `GPU (${name})`), ...features];
  }

  close(): void {
    for (const worker of this.#workers.values()) worker.stop();
  }

  #workerFor(model: string): SupervisedWorker<typeof speechApi> {
    const worker =
      this.#workers.get(model) ??
      new SupervisedWorker({ name: 'speech', api: speechApi, spawn: this.#spawn, idleMs: IDLE_MS });
    this.#workers.set(model, worker);
    return worker;
  }
}
