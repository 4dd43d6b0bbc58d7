import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import type { TranscribeParams, WhisperModel } from 'smart-whisper';
import { z } from 'zod';
import { JiyaoError } from '../../shared/errors.ts';
import { PACKAGE_ROOT, unpacked } from '../paths.ts';

export type WhisperParams = Partial<TranscribeParams<'detail'>> & {
  context_tokens?: Int32Array;
  min_end_step?: number;
};

type SessionHandle = object;

/** smart-whisper's binding with native/patches applied. Its JavaScript wrapper loads only the stock build. */
interface Addon {
  WhisperModel: typeof WhisperModel;
  loadBackends(folder: string): void;
  gpus(): string[];
  systemInfo(): string;
  createSession(model: WhisperModel['handle']): SessionHandle;
  abort(session: SessionHandle): void;
  transcribe(
    session: SessionHandle,
    samples: Float32Array,
    params: WhisperParams & { detect_language?: boolean },
    finish: (result: unknown) => void,
    onSegment: () => void,
  ): void;
}

const Output = z.array(
  z.object({ text: z.string(), tokens: z.array(z.object({ id: z.number(), p: z.number() })) }),
);
export type WhisperOutput = z.infer<typeof Output>;

let loaded: Addon | undefined;

/** The first call decides about the GPU. Without it no driver is loaded, so a broken one cannot end the process. */
export function loadAddon(gpu = true): Addon {
  if (loaded) return loaded;
  const file =
    process.env.JIYAO_SPEECH_ADDON || unpacked(join(PACKAGE_ROOT, 'build', 'speech', 'speech.node'));
  if (!existsSync(file))
    throw new JiyaoError(
      'no-speech-engine',
      'The speech engine is not built. Install CMake and a C++ compiler, then run `jiyao doctor`.',
    );
  loaded = createRequire(import.meta.url)(file) as Addon;
  loaded.loadBackends(dirname(file));
  if (gpu) loaded.loadBackends(join(dirname(file), 'gpu'));
  return loaded;
}

/** One run at a time. A run with no samples reuses the audio, and the encoder's work, of the run before. */
export class WhisperSession {
  readonly #addon = loadAddon();
  readonly #handle: SessionHandle;

  constructor(model: WhisperModel) {
    this.#handle = this.#addon.createSession(model.handle);
  }

  async languages(
    samples: Float32Array,
    params: WhisperParams,
    signal: AbortSignal,
  ): Promise<Record<string, number>> {
    const result = await this.#run(samples, { ...params, detect_language: true }, signal);
    return z.record(z.string(), z.number()).parse(result);
  }

  async transcribe(
    samples: Float32Array,
    params: WhisperParams,
    signal: AbortSignal,
  ): Promise<WhisperOutput> {
    return Output.parse(await this.#run(samples, { ...params, format: 'detail' }, signal));
  }

  async #run(
    samples: Float32Array,
    params: Parameters<Addon['transcribe']>[2],
    signal: AbortSignal,
  ): Promise<unknown> {
    signal.throwIfAborted();
    const abort = (): void => this.#addon.abort(this.#handle);
    signal.addEventListener('abort', abort);
    const result = await new Promise((finish) =>
      this.#addon.transcribe(this.#handle, samples, params, finish, () => {}),
    );
    signal.removeEventListener('abort', abort);
    signal.throwIfAborted();
    // The binding hands a failure to the same callback as a result.
    if (result instanceof Error) throw new JiyaoError('speech-failed', `Whisper failed: ${result.message}.`);
    return result;
  }
}
