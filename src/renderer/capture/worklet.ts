import { toSamples } from '../../shared/audio.ts';
import { PROCESSOR_NAME, type Chunk } from './chunk.ts';

declare class AudioWorkletProcessor {
  readonly port: MessagePort;
}
declare function registerProcessor(name: string, processor: new () => AudioWorkletProcessor): void;

const CHUNK_SAMPLES = toSamples(100);
const QUANTUM_SAMPLES = 128;

const toPcm = (sample = 0): number => Math.round(Math.max(-1, Math.min(1, sample)) * 0x7fff);

/** Runs on the audio clock and writes zeros for a missing source, so the timeline never slips. */
class CaptureProcessor extends AudioWorkletProcessor {
  readonly #mic = new Int16Array(CHUNK_SAMPLES);
  readonly #system = new Int16Array(CHUNK_SAMPLES);
  #length = 0;
  #hasSystem = false;

  constructor() {
    super();
    this.port.onmessage = () => this.#post(true);
  }

  process(inputs: Float32Array[][]): boolean {
    const mic = inputs[0]?.[0];
    const system = inputs[1]?.[0];
    for (let index = 0; index < QUANTUM_SAMPLES; index++) {
      this.#hasSystem ||= system !== undefined;
      this.#mic[this.#length] = toPcm(mic?.[index]);
      this.#system[this.#length] = toPcm(system?.[index]);
      if (++this.#length === CHUNK_SAMPLES) this.#post(false);
    }
    return true;
  }

  #post(flushed: boolean): void {
    const system = this.#hasSystem ? this.#system.slice(0, this.#length) : null;
    const mic = this.#mic.slice(0, this.#length);
    this.port.postMessage({ mic, system, capturedAt: Date.now(), flushed } satisfies Chunk);
    this.#length = 0;
    this.#hasSystem = false;
  }
}

registerProcessor(PROCESSOR_NAME, CaptureProcessor);
