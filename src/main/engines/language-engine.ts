import PQueue from 'p-queue';
import type { SpawnChild } from './child.ts';
import { CONTEXT_TOKENS, languageApi } from './language-api.ts';
import type { ChooseRequest, LanguageModel, Urgency } from './language-model.ts';
import type { Output } from './protocol.ts';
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

/** Runs GGUF models in one worker, a request at a time and the most urgent first. */
export class LanguageEngine {
  readonly #worker: SupervisedWorker<typeof languageApi>;
  readonly #queue = new PQueue({ concurrency: 1 });

  constructor({ spawn, idleMs = IDLE_MS }: { spawn: SpawnChild; idleMs?: number }) {
    this.#worker = new SupervisedWorker({ name: 'language', api: languageApi, spawn, idleMs });
  }

  /** The model loads on its first use, and again after the worker was idle or lost. */
  open({ path, name, languages }: LocalModel, { threads }: { threads: number }): LanguageModel {
    const model = { path, threads };
    const timeoutMs = SILENT_MS;
    return {
      name,
      languages,
      remoteHost: null,
      contextTokens: CONTEXT_TOKENS,
      countTokens: (text) =>
        this.#enqueue({ urgency: 'question' }, () =>
          this.#worker.call('countTokens', { model, text }, { timeoutMs }),
        ),
      generate: ({ messages, maxTokens, field, onText, signal, urgency }) =>
        this.#enqueue({ urgency, signal }, () =>
          this.#worker.call(
            'generate',
            { model, messages, maxTokens, field },
            { timeoutMs, signal, onProgress: (piece) => piece && onText?.(piece) },
          ),
        ),
      weigh: ({ messages, options, signal, urgency }) =>
        this.#enqueue({ urgency, signal }, () =>
          this.#worker.call('weigh', { model, messages, options }, { timeoutMs, signal }),
        ),
    };
  }

  /** Which code path llama.cpp takes on this computer. */
  describe(): Promise<Output<typeof languageApi, 'describe'>> {
    return this.#worker.call('describe', {}, { timeoutMs: SILENT_MS });
  }

  close(): void {
    this.#worker.stop();
  }

  #enqueue<Value>(
    { urgency, signal }: Pick<ChooseRequest, 'urgency' | 'signal'>,
    call: () => Promise<Value>,
  ): Promise<Value> {
    return this.#queue.add(call, { priority: PRIORITY[urgency], ...(signal && { signal }) });
  }
}
