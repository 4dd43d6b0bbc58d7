import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { F32 } from '../../src/main/models/convert/encodings.ts';
import { field, planGguf } from '../../src/main/models/convert/gguf.ts';
import { tokenizerFields } from '../../src/main/models/convert/tokenizer.ts';
import { valueCount } from '../../src/main/models/ggml.ts';
import { llamaCheckpoint, weightsOf, writeFiles } from '../models/checkpoints.ts';
import { scratchFolder } from '../support/folders.ts';

/** Like Qwen3.5's, it thinks unless told not to, and only the last answer has the empty thought. */
const TEMPLATE = `{% for message in messages %}<s>{{ message.role }}:
{%- if message.role == 'assistant' and loop.last %}<think>{{ message.reasoning_content }}</think>{% endif %}
{{- message.content }}</s>{% endfor %}
{%- if add_generation_prompt %}<s>assistant:<think>{% if enable_thinking is false %}</think>{% endif %}{% endif %}`;

const COUNTS = {
  context_length: 4096,
  embedding_length: 64,
  feed_forward_length: 96,
  block_count: 2,
  full_attention_interval: 2,
  'attention.head_count': 2,
  'attention.head_count_kv': 1,
  'attention.key_length': 32,
  'attention.value_length': 32,
  'rope.dimension_count': 32,
  'ssm.conv_kernel': 4,
  'ssm.inner_size': 64,
  'ssm.state_size': 32,
  'ssm.time_step_rank': 2,
  'ssm.group_count': 2,
};
const EVERY_LAYER = {
  'attn_norm.weight': [64],
  'post_attention_norm.weight': [64],
  'ffn_gate.weight': [96, 64],
  'ffn_up.weight': [96, 64],
  'ffn_down.weight': [64, 96],
};
const RECURRENT = {
  'attn_qkv.weight': [192, 64],
  'attn_gate.weight': [64, 64],
  'ssm_conv1d.weight': [192, 4],
  'ssm_dt.bias': [2],
  ssm_a: [2],
  'ssm_beta.weight': [2, 64],
  'ssm_alpha.weight': [2, 64],
  'ssm_norm.weight': [32],
  'ssm_out.weight': [64, 64],
};
const ATTENTION = {
  'attn_q.weight': [128, 64],
  'attn_k.weight': [32, 64],
  'attn_v.weight': [32, 64],
  'attn_output.weight': [64, 64],
  'attn_q_norm.weight': [32],
  'attn_k_norm.weight': [32],
};

function valuesOf(name: string, count: number) {
  if (name.endsWith('norm.weight')) return new Float32Array(count).fill(1);
  // The state fades slowly, so that a wrong one shows in the answer.
  return name.endsWith('ssm_a') ? new Float32Array(count).fill(-0.01) : weightsOf(name, count);
}

/** A GGUF file of Qwen3.5's architecture, with one recurrent layer, one of attention, and meaningless weights. */
export async function hybridModel() {
  const folder = writeFiles(scratchFolder(), llamaCheckpoint({ template: TEMPLATE }));
  const shapes: [string, number[]][] = [
    ['token_embd.weight', [288, 64]],
    ['output.weight', [288, 64]],
    ['output_norm.weight', [64]],
    ...[RECURRENT, ATTENTION].flatMap((layer, at) =>
      Object.entries({ ...EVERY_LAYER, ...layer }).map(([name, shape]): [string, number[]] => [
        `blk.${at}.${name}`,
        shape,
      ]),
    ),
  ];
  const metadata = {
    'general.architecture': field.text('qwen35'),
    ...Object.fromEntries(
      Object.entries(COUNTS).map(([key, value]) => [`qwen35.${key}`, field.count(value)]),
    ),
    'qwen35.attention.layer_norm_rms_epsilon': field.real(1e-6),
    'qwen35.rope.dimension_sections': field.integers(Int32Array.of(6, 5, 5, 0)),
    ...(await tokenizerFields(folder, 288)),
  };
  const tensors = shapes.map(([name, shape]) => ({
    name,
    shape,
    type: F32.type,
    data: F32.encode(valuesOf(name, valueCount(shape))),
  }));
  const path = join(folder, 'hybrid.gguf');
  writeFileSync(path, Buffer.concat(planGguf(metadata, tensors) as Uint8Array[]));
  return path;
}
