import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { WHISPER_ENGLISH_VOCABULARY, WHISPER_MAGIC } from '../ggml.ts';
import { cannotConvert, listTensors, readJson, refuseLeftovers, takeTensor } from './checkpoint.ts';
import { F16, F32, Q8_0, type Encoding } from './encodings.ts';
import { FREQUENCY_BINS, melFilters } from './mel-filters.ts';
import { int32s, type Part } from './output.ts';

/** Version 2 of the quantization formats, and file type 7, which is Q8_0. */
const Q8_0_FILE = 2007;

const size = z.int().positive().max(100_000);
export const WhisperConfig = z.object({
  model_type: z.literal('whisper'),
  // whisper.cpp works out the special tokens from this number alone.
  vocab_size: z.literal([WHISPER_ENGLISH_VOCABULARY, 51865, 51866]),
  num_mel_bins: z.literal([80, 128]),
  d_model: size.multipleOf(Q8_0.blockValues),
  encoder_layers: size.max(256),
  decoder_layers: size.max(256),
  encoder_attention_heads: size,
  decoder_attention_heads: size,
  max_source_positions: size,
  max_target_positions: size,
  activation_function: z.literal('gelu').optional(),
  scale_embedding: z.literal(false).optional(),
  tie_word_embeddings: z.literal(true).optional(),
});
type WhisperConfig = z.infer<typeof WhisperConfig>;

/** The checkpoint's name, whisper.cpp's name, the shape, and how it is stored. */
type Row = [string, string, number[], Encoding];

const norm = (from: string, to: string, width: number): Row[] =>
  ['weight', 'bias'].map((part) => [`${from}.${part}`, `${to}.${part}`, [width], F32]);

const layer = (from: string, to: string, shape: number[], encoding = Q8_0): Row[] => [
  [`${from}.weight`, `${to}.weight`, shape, encoding],
  [`${from}.bias`, `${to}.bias`, shape.slice(0, 1), F32],
];

const attention = (from: string, to: string, width: number): Row[] => [
  ...norm(`${from}_layer_norm`, `${to}_ln`, width),
  ...layer(`${from}.q_proj`, `${to}.query`, [width, width]),
  [`${from}.k_proj.weight`, `${to}.key.weight`, [width, width], Q8_0],
  ...layer(`${from}.v_proj`, `${to}.value`, [width, width]),
  ...layer(`${from}.out_proj`, `${to}.out`, [width, width]),
];

function blocks(side: 'encoder' | 'decoder', count: number, width: number): Row[] {
  return Array.from({ length: count }, (_, index) => {
    const [from, to] = [`${side}.layers.${index}`, `${side}.blocks.${index}`];
    return [
      ...attention(`${from}.self_attn`, `${to}.attn`, width),
      ...(side === 'decoder' ? attention(`${from}.encoder_attn`, `${to}.cross_attn`, width) : []),
      ...norm(`${from}.final_layer_norm`, `${to}.mlp_ln`, width),
      ...layer(`${from}.fc1`, `${to}.mlp.0`, [4 * width, width]),
      ...layer(`${from}.fc2`, `${to}.mlp.2`, [width, 4 * width]),
    ];
  }).flat();
}

function tensorTable(config: WhisperConfig): Row[] {
  const width = config.d_model;
  const positions = (side: string, count: number): Row => [
    `${side}.embed_positions.weight`,
    `${side}.positional_embedding`,
    [count, width],
    F32,
  ];
  return [
    positions('encoder', config.max_source_positions),
    ...layer('encoder.conv1', 'encoder.conv1', [width, config.num_mel_bins, 3], F16),
    ...layer('encoder.conv2', 'encoder.conv2', [width, width, 3], F16),
    ...blocks('encoder', config.encoder_layers, width),
    ...norm('encoder.layer_norm', 'encoder.ln_post', width),
    positions('decoder', config.max_target_positions),
    ['decoder.embed_tokens.weight', 'decoder.token_embedding.weight', [config.vocab_size, width], Q8_0],
    ...blocks('decoder', config.decoder_layers, width),
    ...norm('decoder.layer_norm', 'decoder.ln', width),
  ];
}

/** Byte-level BPE spells unprintable bytes with the characters from U+0100 on. */
const UNPRINTABLE_BYTES = Array.from({ length: 256 }, (_, byte) => byte).filter(
  (byte) => byte <= 32 || (byte >= 127 && byte <= 160) || byte === 173,
);
const tokenBytes = (token: string): Uint8Array =>
  Uint8Array.from(token, (letter) => UNPRINTABLE_BYTES[letter.charCodeAt(0) - 256] ?? letter.charCodeAt(0));

/** The text tokens only: whisper.cpp names the special ones itself. */
async function vocabulary(folder: string, config: WhisperConfig): Promise<Uint8Array> {
  const Ids = z.record(z.string(), z.int());
  const ids = existsSync(join(folder, 'vocab.json'))
    ? await readJson(folder, 'vocab.json', Ids)
    : (await readJson(folder, 'tokenizer.json', z.object({ model: z.object({ vocab: Ids }) }))).model.vocab;
  const byId = new Map(Object.entries(ids).map(([token, id]) => [id, token]));
  const count = config.vocab_size === WHISPER_ENGLISH_VOCABULARY ? 50256 : 50257;
  const entries = Array.from({ length: count }, (_, id) => {
    const token = byId.get(id);
    if (token === undefined) throw cannotConvert(`Its vocabulary is not Whisper's: token ${id} is missing.`);
    return [int32s(token.length), tokenBytes(token)];
  });
  return Buffer.concat([int32s(count), ...entries.flat()]);
}

/** A Whisper checkpoint as a whisper.cpp file with 8-bit weights. */
export async function planWhisper(folder: string, config: WhisperConfig): Promise<Part[]> {
  const tensors = await listTensors(folder);
  const prefix = tensors.has('encoder.conv1.weight') ? '' : 'model.';
  const weights = tensorTable(config).flatMap(([from, to, shape, encoding]): Part[] => {
    const sizes = /conv\d\.bias/.test(to) ? [1, ...shape] : shape.toReversed();
    return [
      Buffer.concat([int32s(sizes.length, to.length, encoding.type, ...sizes), Buffer.from(to)]),
      { source: takeTensor(tensors, prefix + from, shape), encoding },
    ];
  });
  refuseLeftovers(tensors, /^proj_out\.weight$/);
  return [
    int32s(WHISPER_MAGIC, config.vocab_size),
    int32s(
      config.max_source_positions,
      config.d_model,
      config.encoder_attention_heads,
      config.encoder_layers,
    ),
    int32s(
      config.max_target_positions,
      config.d_model,
      config.decoder_attention_heads,
      config.decoder_layers,
    ),
    int32s(config.num_mel_bins, Q8_0_FILE, config.num_mel_bins, FREQUENCY_BINS),
    F32.encode(melFilters(config.num_mel_bins)),
    await vocabulary(folder, config),
    ...weights,
  ];
}
