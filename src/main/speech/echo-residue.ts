import { power } from './echo-spectrum.ts';

/** How much of an echo's power still rings in the room one frame later. */
const RINGING = 0.75;
/** A bin is removed up to this many times the expected residue. */
const MARGIN = 2;
/** The bounds of the residue's power, as a part of the echo's. */
const [MIN_LEAK, MAX_LEAK] = [0.002, 0.3];
/** A frame at -70 dB: too faint to judge the filter by. */
const FAINT = 6e6;
/** After a voice in the room, frames stay open for a third of a second, so that the ends of words survive. */
const HOLD_FRAMES = 20;

/** A frame's total power: as heard, as predicted, and what subtracting the prediction left. */
interface Levels {
  mic: number;
  echo: number;
  rest: number;
}

const total = (spectrum: Float64Array): number => spectrum.reduce((sum, value) => sum + value * value, 0);

/** Removes what the filter leaves: late reverberation and the loudspeaker's distortion. */
export class ResidueSuppressor {
  /** For each bin, the power of the echo that may still be sounding. */
  readonly #ringing: Float64Array;
  #leak = MAX_LEAK;
  /** Positive while subtracting makes the microphone quieter, which it does only when there is an echo. */
  #benefit = 0;
  #roomNoise = 0;
  #openFrames = 0;

  constructor(bins: number) {
    this.#ringing = new Float64Array(bins);
  }

  /** Returns the part of the microphone's frame to take away, or null to leave it as it is. */
  unwanted(mic: Float64Array, rest: Float64Array): Float64Array | null {
    const ringing = this.#ringing;
    const echo = mic.map((value, i) => value - rest[i]!);
    const unwanted = new Float64Array(mic.length);
    let [sounding, kept] = [0, 0];
    for (let bin = 0; bin < ringing.length; bin++) {
      const beside = power(echo, Math.max(0, bin - 1)) + power(echo, Math.min(ringing.length - 1, bin + 1));
      ringing[bin] = Math.max(RINGING * ringing[bin]!, power(echo, bin) / 2 + beside / 4);
      const gain = Math.max(0, 1 - (MARGIN * this.#leak * ringing[bin]!) / (power(rest, bin) + 1));
      unwanted[2 * bin] = mic[2 * bin]! - gain * rest[2 * bin]!;
      unwanted[2 * bin + 1] = mic[2 * bin + 1]! - gain * rest[2 * bin + 1]!;
      sounding += ringing[bin]!;
      kept += gain * power(rest, bin);
    }
    this.#judgeFilter({ mic: total(mic), echo: total(echo), rest: total(rest) }, sounding);
    if (sounding < 1 || this.#benefit < 0.01) return null;

    // A speech detector hears words in the faintest residue, so a frame with no voice of its own goes whole.
    const doubt = 5 * this.#leak + (this.#openFrames > 0 ? 0.01 : 0.05);
    const hasVoice = kept > doubt * sounding + 3 * this.#roomNoise;
    this.#openFrames = hasVoice ? HOLD_FRAMES : this.#openFrames - 1;
    return this.#openFrames > 0 ? unwanted : mic;
  }

  #judgeFilter({ mic, echo, rest }: Levels, sounding: number): void {
    this.#roomNoise = Math.min(rest, 1.02 * this.#roomNoise + 1000);
    const weight = echo / (echo + mic + FAINT);
    this.#benefit += 0.03 * weight * ((mic - rest) / (mic + rest + 1) - this.#benefit);
    if (echo < rest + FAINT) return;
    const step = rest > this.#leak * sounding ? 1.03 : 0.96;
    this.#leak = Math.min(MAX_LEAK, Math.max(MIN_LEAK, this.#leak * step));
  }
}
