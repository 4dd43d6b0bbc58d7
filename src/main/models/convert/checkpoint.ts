import { existsSync, statSync } from 'node:fs';
import { open, readFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { z } from 'zod';
import { JiyaoError } from '../../../shared/errors.ts';
import { MAX_CHECKPOINT_HEADER_BYTES, MAX_CHECKPOINT_JSON_BYTES } from '../../../shared/limits.ts';
import { valueCount } from '../ggml.ts';
import { HALF_VALUES } from './half.ts';

export const WEIGHTS_FILE = 'model.safetensors';
export const SHARD_INDEX_FILE = 'model.safetensors.index.json';

const BYTES_PER_VALUE: Record<string, number> = { F32: 4, F16: 2, BF16: 2 };

const count = z.int().nonnegative();
const Header = z
  .object({ __metadata__: z.unknown().optional() })
  .catchall(z.object({ dtype: z.string(), shape: z.array(count), data_offsets: z.tuple([count, count]) }));
const ShardIndex = z.object({
  weight_map: z.record(z.string(), z.string().regex(/^\w[\w.-]*\.safetensors$/)),
});

export interface StoredTensor {
  file: string;
  offset: number;
  dtype: string;
  shape: number[];
}

export const cannotConvert = (reason: string): JiyaoError => new JiyaoError('unsupported-model', reason);

export function requireWithin(what: string, bytes: number, limit = MAX_CHECKPOINT_JSON_BYTES): void {
  if (bytes > limit) throw cannotConvert(`${what} is larger than ${limit >> 20} MB.`);
}

function parseJson<Schema extends z.ZodType>(name: string, text: string, schema: Schema): z.infer<Schema> {
  try {
    return schema.parse(JSON.parse(text));
  } catch (error) {
    const issue = error instanceof z.ZodError ? error.issues[0] : undefined;
    throw cannotConvert(
      issue ? `${name} does not fit at "${issue.path.join('.')}": ${issue.message}.` : `${name} is damaged.`,
    );
  }
}

export async function readJson<Schema extends z.ZodType>(
  folder: string,
  name: string,
  schema: Schema,
): Promise<z.infer<Schema>> {
  if (!existsSync(join(folder, name))) throw cannotConvert(`${name} is missing.`);
  requireWithin(name, statSync(join(folder, name)).size);
  return parseJson(name, await readFile(join(folder, name), 'utf8'), schema);
}

export async function shardNames(folder: string): Promise<string[]> {
  if (!existsSync(join(folder, SHARD_INDEX_FILE))) return [WEIGHTS_FILE];
  return [...new Set(Object.values((await readJson(folder, SHARD_INDEX_FILE, ShardIndex)).weight_map))];
}

async function readShard(file: string): Promise<[string, StoredTensor][]> {
  const name = basename(file);
  if (!existsSync(file)) throw cannotConvert(`${name} is missing; only safetensors weights can be read.`);
  const handle = await open(file);
  try {
    const { size } = await handle.stat();
    const dataStart =
      8 + Number((await handle.read(Buffer.alloc(8), { position: 0 })).buffer.readBigUInt64LE());
    if (dataStart > size) throw cannotConvert(`${name} is damaged.`);
    requireWithin(`The header of ${name}`, dataStart, MAX_CHECKPOINT_HEADER_BYTES);
    const { buffer } = await handle.read(Buffer.alloc(dataStart - 8), { position: 8 });
    const { __metadata__: _, ...tensors } = parseJson(name, buffer.toString(), Header);
    return Object.entries(tensors).map(([tensor, { dtype, shape, data_offsets: range }]) => {
      const width = BYTES_PER_VALUE[dtype];
      if (!width) throw cannotConvert(`Its weights are ${dtype}; only F32, F16 and BF16 can be read.`);
      if (range[1] - range[0] !== valueCount(shape) * width) throw cannotConvert(`${name} is damaged.`);
      if (dataStart + range[1] > size) throw cannotConvert(`${name} is cut short.`);
      return [tensor, { file, offset: dataStart + range[0], dtype, shape }];
    });
  } finally {
    await handle.close();
  }
}

/** Where each tensor of a safetensors checkpoint lies. No weights are read. */
export async function listTensors(folder: string): Promise<Map<string, StoredTensor>> {
  const shards = await Promise.all((await shardNames(folder)).map((name) => readShard(join(folder, name))));
  return new Map(shards.flat());
}

/** Removes a tensor from the list, so that what is left at the end is what the converter does not know. */
export function takeTensor(tensors: Map<string, StoredTensor>, name: string, shape: number[]): StoredTensor {
  const tensor = tensors.get(name);
  if (!tensor) throw cannotConvert(`The tensor ${name} is missing.`);
  if (String(tensor.shape) !== String(shape)) {
    throw cannotConvert(`The tensor ${name} is ${tensor.shape.join('×')}, not ${shape.join('×')}.`);
  }
  tensors.delete(name);
  return tensor;
}

export function refuseLeftovers(tensors: Map<string, StoredTensor>, harmless: RegExp): void {
  const unknown = [...tensors.keys()].find((name) => !harmless.test(name));
  if (unknown) throw cannotConvert(`The tensor ${unknown} is not part of the standard architecture.`);
}

function widen(bytes: ArrayBuffer, dtype: string): Float32Array {
  if (dtype === 'F32') return new Float32Array(bytes);
  const halves = new Uint16Array(bytes);
  const values = new Float32Array(halves.length);
  const words = new Uint32Array(values.buffer);
  if (dtype === 'BF16') for (let i = 0; i < halves.length; i++) words[i] = halves[i]! << 16;
  else for (let i = 0; i < halves.length; i++) values[i] = HALF_VALUES[halves[i]!]!;
  return values;
}

/** A tensor's values, `sliceLength` at a time. */
export async function* readSlices(tensor: StoredTensor, sliceLength: number): AsyncGenerator<Float32Array> {
  const [total, width] = [valueCount(tensor.shape), BYTES_PER_VALUE[tensor.dtype]!];
  const handle = await open(tensor.file);
  try {
    for (let start = 0; start < total; start += sliceLength) {
      const bytes = new Uint8Array(Math.min(sliceLength, total - start) * width);
      const { bytesRead } = await handle.read(bytes, { position: tensor.offset + start * width });
      if (bytesRead < bytes.length) throw cannotConvert(`${basename(tensor.file)} is cut short.`);
      yield widen(bytes.buffer, tensor.dtype);
    }
  } finally {
    await handle.close();
  }
}
