import PQueue from 'p-queue';
import { JiyaoError } from '../../shared/errors.ts';
import type { SpawnChild } from './child.ts';
import { CONTEXT_TOKENS, languageApi } from './language-api.ts';
import type { ChooseRequest, LanguageModel, Urgency } from './language-model.ts';
import type { Input, Output } from './protocol.ts';
import { SupervisedWorker } from './supervisor.ts';

export interface LocalModel {
  path: string;
  name: string;
  languages: string[] | null;
}

const PRIORITY: Record<Urgency, number> = { question: 2, live: 1, import: 0 };
/** The worker yields to everything else, so on a busy computer one step may take this long. */
const SILENT_MS = 120_000;
const IDLE_MS = 5 * 60_000;
const NOT_THE_DEVICE = ['cancelled', 'too-long', 'worker-unavailable'];

/** Runs GGUF models in one worker, a request at a time and the most urgent first. */
export class LanguageEngine {
  readonly #worker: SupervisedWorker<typeof languageApi>;
  readonly #queue = new PQueue({ concurrency: 1 });
  #gpu = true;

  constructor({ spawn, idleMs = IDLE_MS }: { spawn: SpawnChild; idleMs?: number }) {
    this.#worker = new SupervisedWorker({ name: 'language', api: languageApi, spawn, idleMs });
  }

  /** The model loads on its first use, and again after the worker was idle or lost. */
  open({ path, name, languages }: LocalModel, { threads }: { threads: number }): LanguageModel {
    const modelOn = (gpu: boolean): Input<typeof languageApi, 'weigh'>['model'] => ({ path, threads, gpu });
    const timeoutMs = SILENT_MS;
    return {
      name,
      languages,
      remoteHost: null,
      contextTokens: CONTEXT_TOKENS,
      countTokens: (text) =>
        this.#enqueue({ urgency: 'question' }, (gpu) =>
          this.#worker.call('countTokens', { model: modelOn(gpu), text }, { timeoutMs }),
        ),
      generate: ({ messages, maxTokens, field, onText, signal, urgency }) => {
        let shown = 0;
        return this.#enqueue({ urgency, signal }, (gpu) => {
          // A second attempt goes on after what the first has shown.
          let text = '';
          const onProgress = (piece: string): void => {
            text += piece;
            if (text.length > shown) onText?.(text.slice(shown));
            shown = Math.max(shown, text.length);
          };
          return this.#worker.call(
            'generate',
            { model: modelOn(gpu), messages, maxTokens, field },
            { timeoutMs, signal, onProgress },
          );
        });
      },
      weigh: ({ messages, options, signal, urgency }) =>
        this.#enqueue({ urgency, signal }, (gpu) =>
          this.#worker.call('weigh', { model: modelOn(gpu), messages, options }, { timeoutMs, signal }),
        ),
    };
  }

  /** Which code path llama.cpp takes on this computer. */
  describe(): Promise<Output<typeof languageApi, 'describe'>> {
    return this.#enqueue({ urgency: 'question' }, (gpu) =>
      this.#worker.call('describe', { gpu }, { timeoutMs: SILENT_MS }),
    );
  }

  close(): void {
    this.#worker.stop();
  }

  #enqueue<Value>(
    { urgency, signal }: Pick<ChooseRequest, 'urgency' | 'signal'>,
    call: (gpu: boolean) => Promise<Value>,
  ): Promise<Value> {
    return this.#queue.add(() => this.#withFallback(call), {
      priority: PRIORITY[urgency],
      ...(signal && { signal }),
    });
  }

  /** After an error, a crash or a hang, the CPU has a try. Where it does better, it takes over from the GPU. */
  async #withFallback<Value>(call: (gpu: boolean) => Promise<Value>): Promise<Value> {
    try {
      return await call(this.#gpu);
    } catch (error) {
      if (!this.#gpu || !(error instanceof JiyaoError) || NOT_THE_DEVICE.includes(error.code)) throw error;
    }
    this.#worker.stop();
    this.#gpu = false;
    return call(false).catch((error: unknown) => {
      if (error instanceof JiyaoError && error.code === 'bad-model') {
        this.#worker.stop();
        this.#gpu = true;
      }
      throw error;
    });
  }
}
