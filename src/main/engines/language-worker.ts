import { existsSync, readdirSync } from 'node:fs';
import { constants, setPriority } from 'node:os';
import { dirname } from 'node:path';
import { getLlama, LlamaLogLevel, type Llama } from 'node-llama-cpp';
import PQueue from 'p-queue';
import { JiyaoError, toProblem } from '../../shared/errors.ts';
import { languageApi } from './language-api.ts';
import { LoadedModel } from './language-runner.ts';
import { serve, type CallContext } from './serve.ts';

// Live speech is served first. Linux keeps a priority for each thread, and later threads inherit theirs.
const THREADS = '/proc/self/task';
for (const id of existsSync(THREADS) ? readdirSync(THREADS).map(Number) : [0]) {
  try {
    setPriority(id, constants.priority.PRIORITY_LOW);
  } catch {
    // The thread has ended.
  }
}

// llama.cpp also looks for its libraries in the working folder, which may be one full of downloads.
process.chdir(dirname(process.execPath));

let llama: Promise<Llama> | undefined;
let loaded: { key: string; model: LoadedModel } | undefined;
/** A cancelled call may still be winding down when the next arrives. */
const turns = new PQueue({ concurrency: 1 });

// maxThreads 0 lifts the library's own cap, so that the caller's count is used.
const backend = (gpu: boolean): Promise<Llama> =>
  (llama ??= getLlama({
    gpu: gpu && 'auto',
    build: 'never',
    logLevel: LlamaLogLevel.error,
    progressLogs: false,
    maxThreads: 0,
  }));

function using<Value>(
  { path, threads, gpu }: { path: string; threads: number; gpu: boolean },
  { signal, progress }: CallContext<string>,
  work: (model: LoadedModel) => Value | Promise<Value>,
): Promise<Value> {
  return turns.add(async () => {
    signal.throwIfAborted();
    const key = `${threads} ${path}`;
    if (loaded?.key !== key) {
      await loaded?.model.dispose();
      loaded = undefined;
      const library = await backend(gpu);
      const weights = await library
        .loadModel({ modelPath: path, onLoadProgress: () => progress('') })
        .catch((error: unknown) => {
          throw new JiyaoError(
            'bad-model',
            `Cannot load the language model ${path}: ${toProblem(error).message.split('\n')[0]}`,
          );
        });
      loaded = { key, model: new LoadedModel(library, weights, threads) };
    }
    return work(loaded.model);
  });
}

serve(languageApi, {
  describe: async (device) => {
    const { gpu, systemInfo } = await backend(device.gpu);
    return { gpu, system: systemInfo };
  },
  countTokens: ({ model, text }, call) => using(model, call, (runner) => runner.countTokens(text)),
  generate: ({ model, ...request }, call) => using(model, call, (runner) => runner.generate(request, call)),
  weigh: ({ model, messages, options }, call) =>
    using(model, call, (runner) => runner.weigh(messages, options, call)),
});
