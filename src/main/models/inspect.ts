import { closeSync, fstatSync, openSync } from 'node:fs';
import { JiyaoError } from '../../shared/errors.ts';
import type { ModelKind } from '../../shared/model.ts';
import { FileCursor } from './file-cursor.ts';
import {
  GGUF_ALIGNMENT,
  GGUF_MAGIC,
  GGUF_TYPE,
  tensorBytes,
  WHISPER_ENGLISH_VOCABULARY,
  WHISPER_MAGIC,
} from './ggml.ts';

export interface ModelFacts {
  kind: ModelKind;
  languages: string[] | null;
}

/** Model cards of multilingual models often list English alone; the size of the vocabulary tells more. */
const MULTILINGUAL_VOCABULARY = 100_000;
/** The bytes of each GGUF scalar type. */
const SCALAR_BYTES = [1, 1, 2, 2, 4, 4, 4, 1, NaN, NaN, 8, 8, 8];
const ONNX_FIRST_BYTE = 0x08;
const ONNX_METADATA_FIELD = 14;

function readWhisper(file: FileCursor): ModelFacts | null {
  const header = Array.from({ length: 11 }, () => file.uint32());
  const [words, encoderLayers, decoderLayers] = [header[0]!, header[4]!, header[8]!];
  if (Math.abs(words - WHISPER_ENGLISH_VOCABULARY) > 2) return null;
  file.skip(file.uint32() * file.uint32() * 4);
  for (let tokens = file.uint32(); tokens > 0; tokens--) file.skip(file.uint32());
  for (let tensors = 11 + 15 * encoderLayers + 24 * decoderLayers; tensors > 0; tensors--) {
    const [dimensions, nameBytes, type] = [file.uint32(), file.uint32(), file.uint32()];
    if (dimensions < 1 || dimensions > 4) throw new RangeError('Not a tensor');
    let values = 1;
    for (let i = 0; i < dimensions; i++) values *= file.uint32();
    file.skip(nameBytes + tensorBytes(type, values));
  }
  return { kind: 'speech', languages: words === WHISPER_ENGLISH_VOCABULARY ? ['en'] : null };
}

/** Returns how many elements the value has. */
function skipValue(file: FileCursor, type: number): number {
  const [element, count] = type === GGUF_TYPE.array ? [file.uint32(), file.uint64()] : [type, 1];
  if (element !== GGUF_TYPE.string) file.skip(count * SCALAR_BYTES[element]!);
  else for (let i = 0; i < count; i++) file.skip(file.uint64());
  return count;
}

function readGguf(file: FileCursor): ModelFacts | null {
  const [version, tensors, entries] = [file.uint32(), file.uint64(), file.uint64()];
  if (version < 2 || tensors === 0) return null;
  const text = (): string => file.text(file.uint64());
  const languages: string[] = [];
  let [words, alignment, generates] = [0, GGUF_ALIGNMENT, true];
  for (let entry = 0; entry < entries; entry++) {
    const [key, type] = [text(), file.uint32()];
    // Embedding models pool; a part of a split file is no use alone.
    if (key.endsWith('.pooling_type') || key === 'split.no') generates = false;
    if (key === 'general.alignment') alignment = file.uint32();
    else if (key === 'tokenizer.ggml.tokens') words = skipValue(file, type);
    else if (key === 'general.languages' && type === GGUF_TYPE.array) {
      file.skip(4);
      for (let count = file.uint64(); count > 0; count--) languages.push(text());
    } else skipValue(file, type);
  }
  let dataBytes = 0;
  for (let tensor = 0; tensor < tensors; tensor++) {
    file.skip(file.uint64());
    let values = 1;
    for (let dimensions = file.uint32(); dimensions > 0; dimensions--) values *= file.uint64();
    dataBytes = Math.max(dataBytes, tensorBytes(file.uint32(), values) + file.uint64());
  }
  file.skip(((alignment - (file.position % alignment)) % alignment) + dataBytes);
  if (!generates || words === 0) return null;
  if (words >= MULTILINGUAL_VOCABULARY) return { kind: 'notes', languages: null };
  return { kind: 'notes', languages: languages.length > 0 ? languages : ['en'] };
}

/** sherpa-onnx ends the process when a speaker model lacks its metadata. */
function readOnnx(file: FileCursor): ModelFacts | null {
  let metadata = '';
  while (!file.atEnd) {
    const [tag, value] = [file.varint(), file.varint()];
    if (tag === 0) return null;
    if (tag >> 3 === ONNX_METADATA_FIELD) metadata += file.text(value);
    else if ((tag & 7) === 2) file.skip(value);
  }
  return metadata.includes('output_dim') && metadata.includes('framework')
    ? { kind: 'speakers', languages: null }
    : null;
}

function readModel(file: FileCursor): ModelFacts | null {
  const magic = file.uint32();
  if (magic === WHISPER_MAGIC) return readWhisper(file);
  if (magic === GGUF_MAGIC) return readGguf(file);
  file.position = 0;
  return (magic & 0xff) === ONNX_FIRST_BYTE ? readOnnx(file) : null;
}

/** Says what a model file is, and that all of it is there, without loading it. `label` names it in errors. */
export function inspectModel(path: string, label = path): ModelFacts {
  const descriptor = openSync(path, 'r');
  try {
    const facts = readModel(new FileCursor(descriptor, fstatSync(descriptor).size));
    if (facts) return facts;
    throw new JiyaoError(
      'bad-model',
      `${label} is not a Whisper ggml file, a single-file GGUF chat model or a sherpa-onnx speaker model.`,
    );
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    throw new JiyaoError('bad-model', `The model file ${label} is cut short or damaged. Get it again.`);
  } finally {
    closeSync(descriptor);
  }
}
