import { statSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import PQueue from 'p-queue';
import { JiyaoError } from '../../shared/errors.ts';
import type { SpawnChild } from './child.ts';
import { speechApi, type SpeechRequest, type SpeechResult } from './speech-api.ts';
import { SupervisedWorker, againIfLost, isWorkerLoss } from './supervisor.ts';

const IDLE_MS = 2 * 60_000;
/** A request this short of finishing is hung: ten times what one slow core needs for a full window. */
const TIMEOUT_MS_PER_MODEL_MB = 400;
const DESCRIBING = { timeoutMs: 30_000 };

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
  /** Does the part of a later request that needs no context. */
  prepare(samples: Int16Array, signal: AbortSignal): Promise<void>;
  recognize(request: SpeechRequest, signal: AbortSignal): Promise<SpeechResult>;
}

/** A GPU can fail in its driver, which ends the process, or lack the memory for a model. */
async function mayBeGpuFault(worker: SupervisedWorker<typeof speechApi>, error: unknown): Promise<boolean> {
  if (isWorkerLoss(error)) return true;
  if (!(error instanceof JiyaoError) || !['bad-model', 'speech-failed'].includes(error.code)) return false;
  return (await worker.call('describe', {}, DESCRIBING)).gpus.length > 0;
}

/** Makes one job's calls on the GPU until that fails, and on the CPU from then on. */
function gpuFirst(
  worker: SupervisedWorker<typeof speechApi>,
): <Result>(call: (gpu: boolean) => Promise<Result>) => Promise<Result> {
  let isGpuTrusted = true;
  return (call) =>
    againIfLost(async () => {
      const gpu = isGpuTrusted;
      try {
        return await call(gpu);
      } catch (error) {
        if (!gpu || !(await mayBeGpuFault(worker, error))) throw error;
        const loss = new JiyaoError('worker-lost', (error as Error).message);
        // Only a new process lets go of the GPU.
        if (isGpuTrusted) worker.stop(loss);
        isGpuTrusted = false;
        throw loss;
      }
    });
}

/** Whisper in a supervised process, one for each model in use. */
export class SpeechEngine {
  readonly #spawn: SpawnChild;
  readonly #workers = new Map<string, SupervisedWorker<typeof speechApi>>();

  constructor(spawn: SpawnChild) {
    this.#spawn = spawn;
  }

  /**
   * For `delay`, every thread works on one request. For `throughput`, each lane has a request of its own:
   * one writes a window's text while another encodes the next.
   */
  open(file: SpeechModel, threads: number, goal: 'delay' | 'throughput'): Recognizer {
    const model = file.path;
    const worker = this.#workerFor(model);
    const lanes = goal === 'delay' ? 1 : threads <= 3 ? threads : 2;
    const queue = new PQueue({ concurrency: lanes });
    const timeoutMs = Math.max(20_000, (statSync(model).size / 1e6) * TIMEOUT_MS_PER_MODEL_MB);
    const setup = { model, threads: Math.floor(threads / lanes) };
    const onGpuOrCpu = gpuFirst(worker);
    const run = <Result>(priority: number, call: (gpu: boolean) => Promise<Result>): Promise<Result> =>
      queue.add(() => onGpuOrCpu(call), { priority });
    return {
      lanes,
      onlyLanguage: file.languages?.length === 1 ? file.languages[0] : undefined,
      prepare: (samples, signal) =>
        run(0, (gpu) => worker.call('prepare', { ...setup, gpu, samples }, { signal, timeoutMs })),
      recognize: (request, signal) =>
        run(1, (gpu) => worker.call('recognize', { ...setup, gpu, request }, { signal, timeoutMs })),
    };
  }

  /** The GPUs, backends and CPU instructions that whisper.cpp uses. */
  async describe(): Promise<string[]> {
    const { system, gpus } = await this.#workerFor('').call('describe', {}, DESCRIBING);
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
