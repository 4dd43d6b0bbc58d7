import { power } from './echo-spectrum.ts';

/** Frames of the far side that explain one frame of echo: one ahead of the direct sound, then the room's. */
const TAPS = 10;
/** How fast the room is believed to change, relative to each weight's power. */
const WANDER = 1e-3;
const FOLLOW_RATE = 0.5;
/** The power of a bin of rounding noise. */
const FLOOR = 25;

/** What is known about each weight before any sound: the direct path is the strongest. */
const PRIOR = Float64Array.from({ length: TAPS }, (_, tap) => [0.03, 1][tap] ?? 0.2 * 0.6 ** (tap - 2));

/**
 * Learns the path from loudspeaker to microphone, with a Kalman filter for each frequency bin. Whatever it
 * cannot explain counts as noise, so it learns quickly while the room is quiet and holds still during overlap.
 */
export class EchoFilter {
  readonly #bins: number;
  /** Complex values, by bin and then by tap. */
  readonly #played: Float64Array;
  readonly #weights: Float64Array;
  readonly #covariance: Float64Array;
  readonly #noise: Float64Array;
  /** Each bin's loudest echo of late. Far fainter frames say little about the path. */
  readonly #peak: Float64Array;
  /** The turn of phase that each frame has needed lately. Clocks go on drifting while nobody speaks. */
  #drift = 0;
  readonly #gain = new Float64Array(2 * TAPS);

  /** `coupling` is a first guess at the echo's power, as a part of the far side's. */
  constructor(bins: number, coupling: number) {
    this.#bins = bins;
    this.#played = new Float64Array(2 * bins * TAPS);
    this.#weights = new Float64Array(2 * bins * TAPS);
    this.#covariance = new Float64Array(2 * bins * TAPS * TAPS);
    this.#peak = new Float64Array(bins);
    this.#noise = new Float64Array(bins);
    for (let row = 0; row < bins * TAPS; row++)
      this.#covariance[2 * (row * TAPS + (row % TAPS))] = coupling * PRIOR[row % TAPS]!;
  }

  /** Takes the next frame of each channel. Returns the microphone's, less the echo predicted before learning from it. */
  subtract(mic: Float64Array, system: Float64Array): Float64Array {
    const [x, w] = [this.#played, this.#weights];
    const rest = mic.slice();
    x.copyWithin(2, 0);
    for (let bin = 0; bin < this.#bins; bin++) {
      const first = 2 * bin * TAPS;
      x[first] = system[2 * bin]!;
      x[first + 1] = system[2 * bin + 1]!;
      let loudness = 0;
      for (let i = first; i < first + 2 * TAPS; i += 2) {
        rest[2 * bin]! -= w[i]! * x[i]! - w[i + 1]! * x[i + 1]!;
        rest[2 * bin + 1]! -= w[i]! * x[i + 1]! + w[i + 1]! * x[i]!;
        loudness += x[i]! * x[i]! + x[i + 1]! * x[i + 1]!;
      }
      this.#noise[bin] = (this.#noise[bin]! + power(rest, bin)) / 2 + FLOOR;
      if (loudness > 100 * FLOOR) this.#learn(bin, rest[2 * bin]!, rest[2 * bin + 1]!);
    }
    this.#follow(mic, rest);
    return rest;
  }

  #learn(bin: number, errorRe: number, errorIm: number): void {
    const x = this.#played;
    const w = this.#weights;
    const p = this.#covariance;
    const gain = this.#gain;
    const first = 2 * bin * TAPS;
    let variance = this.#noise[bin]! + this.#peak[bin]! / 10_000;
    for (let i = 0, at = first * TAPS; i < 2 * TAPS; i += 2) {
      let re = 0;
      let im = 0;
      for (let j = first; j < first + 2 * TAPS; j += 2, at += 2) {
        re += p[at]! * x[j]! + p[at + 1]! * x[j + 1]!;
        im += p[at + 1]! * x[j]! - p[at]! * x[j + 1]!;
      }
      gain[i] = re;
      gain[i + 1] = im;
      variance += x[first + i]! * re - x[first + i + 1]! * im;
    }
    const share = 1 / variance;
    for (let i = 0, at = first * TAPS; i < 2 * TAPS; i += 2) {
      const re = gain[i]!;
      const im = gain[i + 1]!;
      w[first + i]! += share * (re * errorRe - im * errorIm);
      w[first + i + 1]! += share * (re * errorIm + im * errorRe);
      // The second term keeps it listening when the weights are zero, as with headphones.
      p[at + i]! += WANDER * (w[first + i]! ** 2 + w[first + i + 1]! ** 2 + 3e-4 * PRIOR[i / 2]!);
      for (let j = 0; j < 2 * TAPS; j += 2, at += 2) {
        p[at]! -= share * (re * gain[j]! + im * gain[j + 1]!);
        p[at + 1]! -= share * (im * gain[j]! - re * gain[j + 1]!);
      }
    }
  }

  /** A turn of the volume knob, or two clocks drifting apart, changes all bins alike: two numbers track that. */
  #follow(mic: Float64Array, rest: Float64Array): void {
    let [louder, later, evidence, timing] = [0, 0, 0, 0];
    for (let bin = 0; bin < this.#bins; bin++) {
      const re = mic[2 * bin]! - rest[2 * bin]!;
      const im = mic[2 * bin + 1]! - rest[2 * bin + 1]!;
      this.#peak[bin] = Math.max(0.97 * this.#peak[bin]!, re * re + im * im);
      const weight = 1 / (this.#noise[bin]! + re * re + im * im + this.#peak[bin]! / 20);
      const pitch = bin / this.#bins;
      louder += weight * (rest[2 * bin]! * re + rest[2 * bin + 1]! * im);
      later += weight * pitch * (rest[2 * bin + 1]! * re - rest[2 * bin]! * im);
      evidence += weight * (re * re + im * im);
      timing += weight * pitch * pitch * (re * re + im * im);
    }
    const scale = 1 + (FOLLOW_RATE * louder) / (evidence + this.#bins / 8);
    const correction = (FOLLOW_RATE * later) / (timing + this.#bins / 24);
    this.#drift = 0.999 * this.#drift + 0.03 * correction;
    const turn = correction + this.#drift;
    const w = this.#weights;
    for (let bin = 0; bin < this.#bins; bin++) {
      const cos = scale * Math.cos((turn * bin) / this.#bins);
      const sin = scale * Math.sin((turn * bin) / this.#bins);
      for (let i = 2 * bin * TAPS; i < 2 * (bin + 1) * TAPS; i += 2) {
        const re = w[i]!;
        w[i] = re * cos - w[i + 1]! * sin;
        w[i + 1] = re * sin + w[i + 1]! * cos;
      }
    }
  }
}
