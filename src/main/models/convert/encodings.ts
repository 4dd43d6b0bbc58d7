import { tensorBytes } from '../ggml.ts';
import { toHalf } from './half.ts';

/** How ggml stores a run of values. */
export interface Encoding {
  /** The number of the `ggml_type`. */
  type: number;
  blockValues: number;
  encode(values: Float32Array): Uint8Array;
}

const BLOCK = 32;

/** The block's value of largest magnitude, with its sign. */
function peakOf(values: Float32Array, start: number): number {
  let [low, high] = [0, 0];
  for (let i = start; i < start + BLOCK; i++) {
    const value = values[i]!;
    if (value < low) low = value;
    if (value > high) high = value;
  }
  return high > -low ? high : low;
}

export const F32: Encoding = {
  type: 0,
  blockValues: 1,
  encode: (values) => new Uint8Array(values.buffer, values.byteOffset, values.byteLength),
};

export const F16: Encoding = {
  type: 1,
  blockValues: 1,
  encode: (values) => new Uint8Array(Uint16Array.from(values, toHalf).buffer),
};

/** A 16-bit scale, then 32 signed bytes. */
export const Q8_0: Encoding = {
  type: 8,
  blockValues: BLOCK,
  encode(values) {
    const bytes = new Uint8Array(tensorBytes(Q8_0.type, values.length));
    const view = new DataView(bytes.buffer);
    for (let start = 0, at = 0; start < values.length; start += BLOCK, at += 2 + BLOCK) {
      const scale = Math.abs(peakOf(values, start)) / 127;
      const inverse = scale ? 1 / scale : 0;
      view.setUint16(at, toHalf(scale), true);
      for (let i = 0; i < BLOCK; i++) bytes[at + 2 + i] = Math.round(values[start + i]! * inverse);
    }
    return bytes;
  },
};

/** A 16-bit scale, then levels from -8 to 7: the first 16 in the low nibbles and the rest in the high ones. */
export const Q4_0: Encoding = {
  type: 2,
  blockValues: BLOCK,
  encode(values) {
    const bytes = new Uint8Array(tensorBytes(Q4_0.type, values.length));
    const view = new DataView(bytes.buffer);
    for (let start = 0, at = 0; start < values.length; start += BLOCK, at += 2 + BLOCK / 2) {
      const peak = peakOf(values, start);
      const inverse = peak ? -8 / peak : 0;
      let [overlap, energy] = [0, 0];
      for (let i = 0; i < BLOCK / 2; i++) {
        const first = values[start + i]!;
        const second = values[start + i + BLOCK / 2]!;
        const low = Math.min(15, (first * inverse + 8.5) | 0);
        const high = Math.min(15, (second * inverse + 8.5) | 0);
        bytes[at + 2 + i] = low | (high << 4);
        overlap += first * (low - 8) + second * (high - 8);
        energy += (low - 8) * (low - 8) + (high - 8) * (high - 8);
      }
      // With the levels fixed, this is the scale of least squared error.
      view.setUint16(at, toHalf(energy ? overlap / energy : 0), true);
    }
    return bytes;
  },
};
