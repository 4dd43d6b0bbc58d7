import { tensorBytes, valueCount } from '../ggml.ts';
import { readSlices, type StoredTensor } from './checkpoint.ts';
import type { Encoding } from './encodings.ts';

/** This bounds the memory that a conversion needs. */
const SLICE_VALUES = 1 << 20;

export interface TensorPart {
  source: StoredTensor;
  encoding: Encoding;
  /** Rearranges the values, which come in whole groups of `groupLength`. */
  reorder?: { groupLength: number; apply(values: Float32Array): Float32Array };
}

/** A model file is planned as a list of parts, so its size is known before any weight is read. */
export type Part = Uint8Array | TensorPart;

export const partBytes = (part: Part): number =>
  part instanceof Uint8Array ? part.length : tensorBytes(part.encoding.type, valueCount(part.source.shape));

export const int32s = (...values: number[]): Uint8Array => new Uint8Array(Int32Array.from(values).buffer);

export async function* render(parts: Part[]): AsyncGenerator<Uint8Array> {
  for (const part of parts) {
    if (part instanceof Uint8Array) {
      yield part;
      continue;
    }
    const { source, encoding, reorder } = part;
    const group = reorder?.groupLength ?? encoding.blockValues;
    for await (const values of readSlices(source, Math.ceil(SLICE_VALUES / group) * group)) {
      yield encoding.encode(reorder?.apply(values) ?? values);
    }
  }
}
