import { z } from 'zod';
import { listTensors, refuseLeftovers, takeTensor, type StoredTensor } from './checkpoint.ts';
import { F32, Q4_0, Q8_0, type Encoding } from './encodings.ts';
import { field, planGguf, type GgufTensor, type Metadata } from './gguf.ts';
import type { Part, TensorPart } from './output.ts';
import { interleaveHalves, RopeConfig, ropeOf } from './rope.ts';
import { tokenizerFields } from './tokenizer.ts';

const Q4_0_FILE = 2;

const size = z.int().positive().max(1_000_000);
export const LlamaConfig = RopeConfig.extend({
  model_type: z.literal(['llama', 'mistral', 'qwen2', 'smollm3']),
  vocab_size: size,
  hidden_size: size.multipleOf(Q4_0.blockValues),
  intermediate_size: size.multipleOf(Q4_0.blockValues),
  num_hidden_layers: size.max(512),
  num_attention_heads: size,
  num_key_value_heads: size.nullish(),
  head_dim: size.multipleOf(Q4_0.blockValues).nullish(),
  max_position_embeddings: z.int32().positive(),
  sliding_window: z.int32().positive().nullish(),
  rms_norm_eps: z.number().positive(),
  // llama.cpp takes it for granted that every fourth layer of SmolLM3 has no positions.
  no_rope_layers: z
    .array(z.number())
    .refine((layers) => layers.every((rotates, at) => !rotates === (at % 4 === 3)), 'the pattern is unknown')
    .nullish(),
  hidden_act: z.literal('silu').optional(),
  tie_word_embeddings: z.boolean().default(false),
  quantization_config: z.null('the weights are already quantized').optional(),
});
type LlamaConfig = z.infer<typeof LlamaConfig>;

const headSizeOf = (config: LlamaConfig): number =>
  config.head_dim ?? config.hidden_size / config.num_attention_heads;
const keyHeadsOf = (config: LlamaConfig): number => config.num_key_value_heads ?? config.num_attention_heads;

function weights(config: LlamaConfig, tensors: Map<string, StoredTensor>): GgufTensor[] {
  const { hidden_size: width, intermediate_size: inner, vocab_size: words } = config;
  const headSize = headSizeOf(config);
  const [queries, keys] = [config.num_attention_heads * headSize, keyHeadsOf(config) * headSize];
  // llama.cpp's Qwen rotates as Transformers does.
  const rotated = config.model_type === 'qwen2' ? {} : { reorder: interleaveHalves(headSize, width) };
  const result: GgufTensor[] = [];

  function add(from: string, name: string, shape: number[], how: Partial<TensorPart> = {}): void {
    const encoding: Encoding = how.encoding ?? (shape.length === 1 ? F32 : Q4_0);
    const data = { ...how, encoding, source: takeTensor(tensors, from, shape) };
    result.push({ name, shape, type: encoding.type, data });
  }

  // Every prediction passes through the output matrix, so it keeps more bits.
  add('model.embed_tokens.weight', 'token_embd.weight', [words, width], { encoding: Q8_0 });
  if (!config.tie_word_embeddings) add('lm_head.weight', 'output.weight', [words, width], { encoding: Q8_0 });
  add('model.norm.weight', 'output_norm.weight', [width]);
  for (let index = 0; index < config.num_hidden_layers; index++) {
    const [from, to] = [`model.layers.${index}`, `blk.${index}`];
    add(`${from}.input_layernorm.weight`, `${to}.attn_norm.weight`, [width]);
    for (const [part, rows] of Object.entries({ q: queries, k: keys, v: keys })) {
      const [source, target] = [`${from}.self_attn.${part}_proj`, `${to}.attn_${part}`];
      add(`${source}.weight`, `${target}.weight`, [rows, width], part === 'v' ? {} : rotated);
      if (config.model_type === 'qwen2') add(`${source}.bias`, `${target}.bias`, [rows]);
    }
    add(`${from}.self_attn.o_proj.weight`, `${to}.attn_output.weight`, [width, queries]);
    add(`${from}.post_attention_layernorm.weight`, `${to}.ffn_norm.weight`, [width]);
    add(`${from}.mlp.gate_proj.weight`, `${to}.ffn_gate.weight`, [inner, width]);
    add(`${from}.mlp.up_proj.weight`, `${to}.ffn_up.weight`, [inner, width]);
    add(`${from}.mlp.down_proj.weight`, `${to}.ffn_down.weight`, [width, inner]);
  }
  refuseLeftovers(tensors, /^lm_head\.weight$|rotary_emb\.inv_freq$/);
  return result;
}

/** Throws what `planLlama` would about everything but the weights. */
export async function checkLlama(folder: string, config: LlamaConfig): Promise<void> {
  ropeOf(config, headSizeOf(config));
  await tokenizerFields(folder, config.vocab_size);
}

/** A checkpoint of Llama or its near relatives as a GGUF file with 4-bit weights. */
export async function planLlama(folder: string, config: LlamaConfig, about: Metadata): Promise<Part[]> {
  const family = config.model_type === 'mistral' ? 'llama' : config.model_type;
  const headSize = headSizeOf(config);
  const { base, factor } = ropeOf(config, headSize);
  // Within its window, a sliding-window model computes what a plain one does.
  const context = Math.min(config.max_position_embeddings, config.sliding_window ?? Infinity);
  const metadata: Metadata = {
    'general.architecture': field.text(family),
    ...about,
    'general.file_type': field.count(Q4_0_FILE),
    'general.quantization_version': field.count(2),
    [`${family}.vocab_size`]: field.count(config.vocab_size),
    [`${family}.context_length`]: field.count(context),
    [`${family}.embedding_length`]: field.count(config.hidden_size),
    [`${family}.feed_forward_length`]: field.count(config.intermediate_size),
    [`${family}.block_count`]: field.count(config.num_hidden_layers),
    [`${family}.attention.head_count`]: field.count(config.num_attention_heads),
    [`${family}.attention.head_count_kv`]: field.count(keyHeadsOf(config)),
    [`${family}.attention.key_length`]: field.count(headSize),
    [`${family}.attention.value_length`]: field.count(headSize),
    [`${family}.attention.layer_norm_rms_epsilon`]: field.real(config.rms_norm_eps),
    [`${family}.rope.dimension_count`]: field.count(headSize),
    [`${family}.rope.freq_base`]: field.real(base),
    ...(await tokenizerFields(folder, config.vocab_size)),
  };
  const tensors = weights(config, await listTensors(folder));
  if (typeof factor !== 'number') {
    tensors.push({
      name: 'rope_freqs.weight',
      shape: [factor.length],
      type: F32.type,
      data: F32.encode(factor),
    });
  } else if (factor !== 1) {
    metadata[`${family}.rope.scaling.type`] = field.text('linear');
    metadata[`${family}.rope.scaling.factor`] = field.real(factor);
  }
  return planGguf(metadata, tensors);
}
