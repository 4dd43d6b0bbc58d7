import { Fourier, power, sineWindow, type History } from './echo-spectrum.ts';

const SIZE = 16_384;
const MIC_SAMPLES = 2048;
/** Wireless loudspeakers can be half a second late. */
const MAX_DELAY = 9600;
/** The part of the evidence that each look keeps. */
const MEMORY = 0.93;
/** A peak's power over the median of the delays around it. Chance reaches about 40. */
const PROMINENCE = 120;
const NEIGHBOURS = 256;
/** The filter follows smaller changes by itself. */
const TOLERANCE = 24;
const SILENT_PEAK = 8;

const MIC_WINDOW = new Float64Array(SIZE);
MIC_WINDOW.set(
  sineWindow(MIC_SAMPLES).map((value) => value * value),
  SIZE - MIC_SAMPLES,
);
const SYSTEM_WINDOW = Float64Array.from({ length: SIZE }, (_, i) => Math.min(1, i / 64, (SIZE - i) / 64));

/** Finds how late the loudspeaker's sound reaches the microphone, by whitened cross-correlation. */
export class DelayFinder {
  readonly #fourier = new Fourier(SIZE);
  readonly #cross = new Float64Array(SIZE + 2);
  #delay: number | null = null;

  /** Returns a delay in samples when there is a new one. */
  look(mic: History, micEnd: number, system: History, systemEnd: number): number | null {
    const played = system.windowed(systemEnd, SYSTEM_WINDOW);
    if (played.subarray(-MAX_DELAY).every((sample) => Math.abs(sample) < SILENT_PEAK)) return null;
    const [x, y] = [this.#fourier.forward(played), this.#fourier.forward(mic.windowed(micEnd, MIC_WINDOW))];
    const cross = this.#cross;
    for (let bin = 1; bin < SIZE / 2; bin++) {
      const [re, im] = [2 * bin, 2 * bin + 1];
      // Every bin of every look counts the same, so a loud voice in the room cannot outvote the echo.
      const weight = 1 / Math.sqrt(power(x, bin) * power(y, bin) + 1);
      cross[re] = MEMORY * cross[re]! + weight * (y[re]! * x[re]! + y[im]! * x[im]!);
      cross[im] = MEMORY * cross[im]! + weight * (y[im]! * x[re]! - y[re]! * x[im]!);
    }

    const match = this.#fourier.inverse(cross).subarray(0, MAX_DELAY);
    let best = 0;
    for (let delay = 0; delay < MAX_DELAY; delay++) {
      match[delay] = match[delay]! ** 2;
      if (match[delay]! > match[best]!) best = delay;
    }
    const around = match.slice(Math.max(0, best - NEIGHBOURS), best + NEIGHBOURS).sort();
    if (match[best]! <= PROMINENCE * around[around.length >> 1]!) return null;
    if (this.#delay !== null) {
      const held = Math.max(...match.subarray(Math.max(0, this.#delay - TOLERANCE), this.#delay + TOLERANCE));
      if (match[best]! < 2 * held) return null;
    }
    return (this.#delay = best);
  }
}
