import { GGUF_ALIGNMENT as ALIGNMENT, GGUF_MAGIC, GGUF_TYPE as TYPE } from '../ggml.ts';
import { F32 } from './encodings.ts';
import { int32s, partBytes, type Part } from './output.ts';

const VERSION = 3;

const uint64s = (...values: number[]): Uint8Array =>
  new Uint8Array(BigUint64Array.from(values, BigInt).buffer);
const text = (value: string): Uint8Array =>
  Buffer.concat([uint64s(Buffer.byteLength(value)), Buffer.from(value)]);
const typed = (type: number, body: Uint8Array): Uint8Array => Buffer.concat([int32s(type), body]);
const list = (type: number, length: number, body: Uint8Array): Uint8Array =>
  Buffer.concat([int32s(TYPE.array, type), uint64s(length), body]);
const padding = (length: number): Uint8Array =>
  new Uint8Array((ALIGNMENT - (length % ALIGNMENT)) % ALIGNMENT);

/** Metadata values. llama.cpp insists on the exact type of each. */
export const field = {
  count: (value: number) => typed(TYPE.uint32, int32s(value)),
  real: (value: number) => typed(TYPE.float32, F32.encode(Float32Array.of(value))),
  flag: (value: boolean) => typed(TYPE.boolean, Uint8Array.of(Number(value))),
  text: (value: string) => typed(TYPE.string, text(value)),
  texts: (values: string[]) => list(TYPE.string, values.length, Buffer.concat(values.map(text))),
  integers: (values: Int32Array) => list(TYPE.int32, values.length, new Uint8Array(values.buffer)),
  reals: (values: Float32Array) => list(TYPE.float32, values.length, F32.encode(values)),
};

export type Metadata = Record<string, Uint8Array>;

export interface GgufTensor {
  name: string;
  shape: number[];
  type: number;
  data: Part;
}

export function planGguf(metadata: Metadata, tensors: GgufTensor[]): Part[] {
  const entries = Object.entries(metadata);
  const header = [int32s(GGUF_MAGIC, VERSION), uint64s(tensors.length, entries.length)];
  header.push(...entries.flatMap(([key, value]) => [text(key), value]));
  const body: Part[] = [];
  let offset = 0;
  for (const { name, shape, type, data } of tensors) {
    header.push(
      text(name),
      int32s(shape.length),
      uint64s(...shape.toReversed()),
      int32s(type),
      uint64s(offset),
    );
    const gap = padding(partBytes(data));
    body.push(data, gap);
    offset += partBytes(data) + gap.length;
  }
  const headerBytes = Buffer.concat(header);
  return [headerBytes, padding(headerBytes.length), ...body];
}
