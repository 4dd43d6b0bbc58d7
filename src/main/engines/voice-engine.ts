import { randomUUID } from 'node:crypto';
import type { SpawnChild } from './child.ts';
import { SupervisedWorker, againIfLost } from './supervisor.ts';
import { voiceApi } from './voice-api.ts';

const OPTIONS = { timeoutMs: 30_000 };

export interface VoiceDetector {
  detect(frames: Int16Array): Promise<Uint8Array>;
  close(): void;
}

/** Voice activity and speaker embeddings, apart from Whisper so that neither waits for it or dies with it. */
export class VoiceEngine {
  readonly #worker: SupervisedWorker<typeof voiceApi>;

  constructor(spawn: SpawnChild) {
    this.#worker = new SupervisedWorker({ name: 'voice', api: voiceApi, spawn, idleMs: 60_000 });
  }

  detector(): VoiceDetector {
    const stream = randomUUID();
    return {
      detect: (samples) => againIfLost(() => this.#worker.call('detect', { stream, samples }, OPTIONS)),
      close: () => this.#worker.release('close', { stream }),
    };
  }

  embed(model: string, samples: Int16Array): Promise<Float32Array> {
    return againIfLost(() => this.#worker.call('embed', { model, samples }, OPTIONS));
  }

  close(): void {
    this.#worker.stop();
  }
}
