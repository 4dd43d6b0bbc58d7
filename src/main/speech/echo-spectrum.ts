import FFT from 'fft.js';

/** The transform of real signals. A spectrum is each bin's real and imaginary part, up to half the size. */
export class Fourier {
  readonly #fft: FFT;
  readonly #size: number;
  readonly #input: Float64Array;
  readonly #output: Float64Array;

  constructor(size: number) {
    this.#fft = new FFT(size);
    this.#size = size;
    this.#input = new Float64Array(2 * size);
    this.#output = new Float64Array(2 * size);
  }

  forward(samples: Float64Array): Float64Array {
    this.#fft.realTransform(this.#output, samples);
    return this.#output.slice(0, this.#size + 2);
  }

  inverse(spectrum: Float64Array): Float64Array {
    this.#input.set(spectrum);
    this.#fft.completeSpectrum(this.#input);
    this.#fft.inverseTransform(this.#output, this.#input);
    const samples = new Float64Array(this.#size);
    for (let i = 0; i < samples.length; i++) samples[i] = this.#output[2 * i]!;
    return samples;
  }
}

export const power = (spectrum: Float64Array, bin: number): number =>
  spectrum[2 * bin]! * spectrum[2 * bin]! + spectrum[2 * bin + 1]! * spectrum[2 * bin + 1]!;

/** Applied twice, it is a Hann window, whose half-overlapping copies add up to one. */
export const sineWindow = (length: number): Float64Array =>
  Float64Array.from({ length }, (_, i) => Math.sin((Math.PI * (i + 0.5)) / length));

const HISTORY_SAMPLES = 1 << 15;

/** The last two seconds of a channel, by position in the whole stream. Before the start lies silence. */
export class History {
  length = 0;
  readonly #ring = new Int16Array(HISTORY_SAMPLES);

  append(sample: number): void {
    this.#ring[this.length++ % HISTORY_SAMPLES] = sample;
  }

  at(position: number): number {
    return position < 0 ? 0 : this.#ring[position % HISTORY_SAMPLES]!;
  }

  windowed(end: number, window: Float64Array): Float64Array {
    const samples = new Float64Array(window.length);
    for (let i = 0; i < samples.length; i++) samples[i] = window[i]! * this.at(end - window.length + i);
    return samples;
  }
}
