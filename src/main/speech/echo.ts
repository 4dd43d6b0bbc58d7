import { DelayFinder } from './echo-delay.ts';
import { EchoFilter } from './echo-filter.ts';
import { ResidueSuppressor } from './echo-residue.ts';
import { Fourier, History, sineWindow } from './echo-spectrum.ts';

const HOP = 256;
const FRAME = 2 * HOP;
const BINS = HOP + 1;
const WINDOW = sineWindow(FRAME);
/** The microphone waits this long: a hop for the filter, and one for system audio that is captured late. */
const LOOK_AHEAD = 2 * HOP;
const HOPS_PER_LOOK = 4;
/** A new filter first learns from this much of the past, so it starts out trained. */
const REPLAY_HOPS = 48;
/** A filter that expects too faint an echo takes a loud one for a voice in the room. */
const MIN_COUPLING = 0.02;

interface Path {
  delay: number;
  filter: EchoFilter;
  suppressor: ResidueSuppressor;
}

/**
 * Removes the far side, played through loudspeakers, from the microphone. The output is aligned with the
 * input and at most 64 ms behind it. Until an echo is found, as with headphones, every sample passes unchanged.
 */
export class EchoCanceller {
  readonly #mic = new History();
  readonly #system = new History();
  readonly #fourier = new Fourier(FRAME);
  readonly #finder = new DelayFinder();
  #path: Path | undefined;
  /** The second half of what the last frame took away. */
  #overlap: Float64Array = new Float64Array(HOP);
  #held = 0;
  /** What lies before this has been returned, or is the silence that a flush added. */
  #resumeAt = 0;

  /** Takes the same stretch of both channels, and returns the microphone audio that is ready. */
  process(mic: Int16Array, system: Int16Array): Int16Array {
    this.#held += mic.length;
    const output = new Int16Array(this.#held);
    let length = 0;
    for (let i = 0; i < mic.length; i++) {
      this.#mic.append(mic[i]!);
      this.#system.append(system[i] ?? 0);
      if (this.#mic.length % HOP > 0) continue;
      const end = this.#mic.length - LOOK_AHEAD;
      const hop = this.#step(end);
      if (end - FRAME < this.#resumeAt) continue;
      output.set(hop, length);
      length += HOP;
    }
    this.#held -= length;
    return output.slice(0, length);
  }

  /** Returns what is held back. More audio may follow, as after a pause, and what was learnt still holds. */
  flush(): Int16Array {
    const held = this.#held;
    const silence = new Int16Array(LOOK_AHEAD + FRAME - (this.#mic.length % HOP));
    const output = this.process(silence, silence).slice(0, held);
    [this.#held, this.#resumeAt] = [0, this.#mic.length];
    return output;
  }

  /** Cleans the frame that ends at `end`, which completes its first half. */
  #step(end: number): Int16Array {
    const isTimeToLook = (end / HOP) % HOPS_PER_LOOK === 0;
    const delay = isTimeToLook
      ? this.#finder.look(this.#mic, end + HOP, this.#system, end + LOOK_AHEAD)
      : null;
    if (delay !== null) {
      this.#path = {
        delay,
        filter: new EchoFilter(BINS, this.#coupling(end, delay)),
        suppressor: new ResidueSuppressor(BINS),
      };
      for (let hops = REPLAY_HOPS; hops > 0; hops--) this.#unwanted(this.#path, end - hops * HOP);
    }
    const spectrum = this.#path && this.#unwanted(this.#path, end);
    const unwanted = spectrum ? this.#fourier.inverse(spectrum) : new Float64Array(FRAME);
    const hop = new Int16Array(HOP);
    for (let i = 0; i < HOP; i++) {
      const removed = this.#overlap[i]! * WINDOW[HOP + i]! + unwanted[i]! * WINDOW[i]!;
      hop[i] = Math.max(-32_768, Math.min(32_767, Math.round(this.#mic.at(end - FRAME + i) - removed)));
    }
    this.#overlap = unwanted.subarray(HOP);
    return hop;
  }

  #coupling(end: number, delay: number): number {
    let [heard, played] = [1, 1];
    for (let at = end + HOP - REPLAY_HOPS * HOP; at < end + HOP; at++) {
      heard += this.#mic.at(at) ** 2;
      played += this.#system.at(at + HOP - delay) ** 2;
    }
    return Math.min(1, MIN_COUPLING + heard / played);
  }

  #unwanted({ delay, filter, suppressor }: Path, end: number): Float64Array | null {
    const mic = this.#fourier.forward(this.#mic.windowed(end, WINDOW));
    const system = this.#fourier.forward(this.#system.windowed(end + LOOK_AHEAD - delay, WINDOW));
    return suppressor.unwanted(mic, filter.subtract(mic, system));
  }
}
