import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

export type Files = Record<string, Buffer>;
type Shapes = Record<string, number[]>;

const json = (value) => Buffer.from(JSON.stringify(value));

/** Small multiples of 1/64, which every source type holds exactly. */
export function weightsOf(name: string, count: number) {
  let state = [...name].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 65_521, 7);
  return Float32Array.from(
    { length: count },
    () => (((state = (state * 16_807) % 2_147_483_647) % 33) - 16) / 64,
  );
}

function encode(values: Float32Array, dtype: string) {
  if (dtype === 'F32') return Buffer.from(values.buffer);
  if (dtype === 'F16') return Buffer.from(Float16Array.from(values).buffer);
  return Buffer.from(Uint16Array.from(new Uint32Array(values.buffer), (word) => word >>> 16).buffer);
}

function safetensors(shapes: [string, number[]][], dtype: string) {
  const header = { __metadata__: { format: 'pt' } };
  let offset = 0;
  const data = shapes.map(([name, shape]) => {
    const bytes = encode(
      weightsOf(
        name,
        shape.reduce((a, b) => a * b),
      ),
      dtype,
    );
    header[name] = { dtype, shape, data_offsets: [offset, (offset += bytes.length)] };
    return bytes;
  });
  return Buffer.concat([
    Buffer.from(BigUint64Array.of(BigInt(json(header).length)).buffer),
    json(header),
    ...data,
  ]);
}

function weightFiles(shapes: Shapes, dtype: string, shards: number): Files {
  const entries = Object.entries(shapes);
  if (shards === 1) return { 'model.safetensors': safetensors(entries, dtype) };
  const shardOf = (index: number) => `model-${index % shards}.safetensors`;
  const files = Array.from({ length: shards }, (_, shard) => [
    shardOf(shard),
    safetensors(
      entries.filter((_, index) => index % shards === shard),
      dtype,
    ),
  ]);
  const weight_map = Object.fromEntries(entries.map(([name], index) => [name, shardOf(index)]));
  return { ...Object.fromEntries(files), 'model.safetensors.index.json': json({ weight_map }) };
}

export function whisperCheckpoint({ words = 51865, mels = 80 } = {}): Files {
  const shapes: Shapes = {
    'model.encoder.embed_positions.weight': [1500, 32],
    'model.decoder.embed_positions.weight': [448, 32],
    'model.decoder.embed_tokens.weight': [words, 32],
  };
  const add = (name: string, ...shape: number[]) => {
    shapes[`model.${name}.weight`] = shape;
    if (!name.endsWith('k_proj')) shapes[`model.${name}.bias`] = [shape[0]];
  };
  add('encoder.conv1', 32, mels, 3);
  add('encoder.conv2', 32, 32, 3);
  for (const side of ['encoder', 'decoder']) {
    add(`${side}.layer_norm`, 32);
    add(`${side}.layers.0.final_layer_norm`, 32);
    add(`${side}.layers.0.fc1`, 128, 32);
    add(`${side}.layers.0.fc2`, 32, 128);
  }
  for (const block of ['encoder.layers.0.self', 'decoder.layers.0.self', 'decoder.layers.0.encoder']) {
    add(`${block}_attn_layer_norm`, 32);
    for (const part of ['q', 'k', 'v', 'out']) add(`${block}_attn.${part}_proj`, 32, 32);
  }
  return {
    ...weightFiles(shapes, 'F16', 1),
    'vocab.json': json(
      Object.fromEntries(Array.from({ length: 50257 }, (_, id) => [id ? `Ġw${id}` : 'Ġ', id])),
    ),
    'config.json': json({
      model_type: 'whisper',
      vocab_size: words,
      num_mel_bins: mels,
      d_model: 32,
      encoder_layers: 1,
      decoder_layers: 1,
      encoder_attention_heads: 1,
      decoder_attention_heads: 1,
      max_source_positions: 1500,
      max_target_positions: 448,
    }),
  };
}

const BYTES = Array.from(
  { length: 256 },
  (_, byte) => `<0x${byte.toString(16).toUpperCase().padStart(2, '0')}>`,
);
/** "bc" comes before "ab" in the vocabulary, but is merged after it. */
export const PIECES = ['<unk>', '<s>', '</s>', ...BYTES, '▁', 'a', 'b', 'c', 'bc', 'ab', '▁ab'];

export function llamaCheckpoint({
  dtype = 'BF16',
  shards = 1,
  layers = 1,
  config = {},
  extra = {},
  template = '{{ messages }}',
} = {}): Files {
  const layer = {
    input_layernorm: [64],
    post_attention_layernorm: [64],
    'self_attn.q_proj': [64, 64],
    'self_attn.k_proj': [32, 64],
    'self_attn.v_proj': [32, 64],
    'self_attn.o_proj': [64, 64],
    'mlp.gate_proj': [96, 64],
    'mlp.up_proj': [96, 64],
    'mlp.down_proj': [64, 96],
  };
  const shapes = {
    'model.embed_tokens.weight': [288, 64],
    'model.norm.weight': [64],
    ...Object.fromEntries(
      Object.entries(layer).flatMap(([name, shape]) =>
        Array.from({ length: layers }, (_, at) => [`model.layers.${at}.${name}.weight`, shape]),
      ),
    ),
    ...extra,
  };
  return {
    ...weightFiles(shapes, dtype, shards),
    'config.json': json({
      model_type: 'llama',
      vocab_size: 288,
      hidden_size: 64,
      intermediate_size: 96,
      num_hidden_layers: layers,
      num_attention_heads: 2,
      num_key_value_heads: 1,
      max_position_embeddings: 512,
      rms_norm_eps: 1e-5,
      tie_word_embeddings: true,
      ...config,
    }),
    'tokenizer.json': json({
      added_tokens: PIECES.slice(0, 3).map((content, id) => ({ id, content, special: true })),
      normalizer: { type: 'Sequence', normalizers: [{ type: 'Prepend' }] },
      model: {
        type: 'BPE',
        byte_fallback: true,
        unk_token: '<unk>',
        vocab: Object.fromEntries(PIECES.map((piece, id) => [piece, id])),
        merges: ['a b', 'b c', '▁ ab'],
      },
    }),
    'tokenizer_config.json': json({
      bos_token: { content: '<s>' },
      eos_token: '</s>',
      chat_template: template,
    }),
  };
}

export function writeFiles(folder: string, files: Files) {
  mkdirSync(folder, { recursive: true });
  for (const [name, bytes] of Object.entries(files)) writeFileSync(join(folder, name), bytes);
  return folder;
}
