import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { cannotConvert, readJson } from './checkpoint.ts';
import { field, type Metadata } from './gguf.ts';

const TOKEN_TYPE = { normal: 1, unknown: 2, control: 3, userDefined: 4, unused: 5, byte: 6 };

/** A stage of the tokenizer's pipeline, or a sequence of them. */
const Stage = z.object({
  type: z.string(),
  use_regex: z.boolean().optional(),
  add_prefix_space: z.boolean().optional(),
  individual_digits: z.boolean().optional(),
  prepend_scheme: z.string().optional(),
  pattern: z.object({ Regex: z.string().optional() }).optional(),
  single: z.array(z.object({ SpecialToken: z.unknown().optional() })).optional(),
  get normalizers() {
    return z.array(Stage).optional();
  },
  get pretokenizers() {
    return z.array(Stage).optional();
  },
  get processors() {
    return z.array(Stage).optional();
  },
});
type Stage = z.infer<typeof Stage>;

const Tokenizer = z.object({
  added_tokens: z.array(z.object({ id: z.int().nonnegative(), content: z.string(), special: z.boolean() })),
  normalizer: Stage.nullish(),
  pre_tokenizer: Stage.nullish(),
  post_processor: Stage.nullish(),
  model: z.object({
    type: z.literal('BPE'),
    byte_fallback: z.boolean().optional(),
    unk_token: z.string().nullish(),
    vocab: z.record(z.string(), z.int().nonnegative()),
    merges: z.array(z.union([z.array(z.string()), z.string().transform((pair) => pair.split(' '))])),
  }),
});
type Tokenizer = z.infer<typeof Tokenizer>;

const TokenName = z.union([
  z.string(),
  z.object({ content: z.string() }).transform(({ content }) => content),
]);
const TokenizerConfig = z.object({
  bos_token: TokenName.nullish(),
  eos_token: TokenName,
  add_bos_token: z.boolean().nullish(),
  chat_template: z
    .union([z.string(), z.array(z.object({ name: z.string(), template: z.string() }))])
    .nullish(),
});

function stagesOf(stage: Stage | null | undefined): Stage[] {
  if (!stage) return [];
  return (stage.normalizers ?? stage.pretokenizers ?? stage.processors)?.flatMap(stagesOf) ?? [stage];
}

const wordPattern = (digits: string): string =>
  String.raw`(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|${digits}| ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+`;

/** llama.cpp has each way of splitting text built in, under a name. A wrong one quietly worsens the answers. */
const SPLITTERS = new Map([
  ['words', 'gpt-2'],
  ['digits words', 'smollm'],
  [`${wordPattern(String.raw`\p{N}{1,3}`)} bytes`, 'llama-bpe'],
  [`${wordPattern(String.raw`\p{N}`)} bytes`, 'qwen2'],
]);

function describeSplit(stage: Stage): string {
  if (stage.type === 'ByteLevel' && !stage.add_prefix_space)
    return stage.use_regex === false ? 'bytes' : 'words';
  return stage.individual_digits ? 'digits' : (stage.pattern?.Regex ?? stage.type);
}

function byteLevelFields({ model, pre_tokenizer, normalizer }: Tokenizer): Metadata {
  const splitter = SPLITTERS.get(stagesOf(pre_tokenizer).map(describeSplit).join(' '));
  if (!splitter || stagesOf(normalizer).some(({ type }) => type !== 'NFC')) {
    throw cannotConvert('Its tokenizer splits text in an unknown way. Use a GGUF file of this model.');
  }
  return {
    'tokenizer.ggml.model': field.text('gpt2'),
    'tokenizer.ggml.pre': field.text(splitter),
    'tokenizer.ggml.merges': field.texts(model.merges.map((pair) => pair.join(' '))),
  };
}

/** SentencePiece joins the pair whose result scores highest, so the order of the merges gives the scores. */
function sentencePieceFields({ model, pre_tokenizer, normalizer }: Tokenizer, size: number): Metadata {
  const scores = new Float32Array(size).fill(-model.merges.length);
  model.merges.forEach((pair, rank) => {
    const id = model.vocab[pair.join('')];
    if (id !== undefined) scores[id] = Math.max(scores[id]!, -rank);
  });
  const addsSpace = [...stagesOf(normalizer), ...stagesOf(pre_tokenizer)].some(
    ({ type, prepend_scheme }) => type === 'Prepend' || (type === 'Metaspace' && prepend_scheme !== 'never'),
  );
  return {
    'tokenizer.ggml.model': field.text('llama'),
    'tokenizer.ggml.scores': field.reals(scores),
    'tokenizer.ggml.add_space_prefix': field.flag(addsSpace),
  };
}

function tokenTable(
  { model, added_tokens }: Tokenizer,
  size: number,
): { tokens: string[]; types: Int32Array } {
  const tokens = Array.from({ length: size }, (_, id) => `[PAD${id}]`);
  const types = new Int32Array(size).fill(TOKEN_TYPE.unused);
  const put = (id: number, token: string, type: number): void => {
    if (id >= size) throw cannotConvert('Its tokenizer has more tokens than the model.');
    tokens[id] = token;
    types[id] = token === model.unk_token ? TOKEN_TYPE.unknown : type;
  };
  for (const [token, id] of Object.entries(model.vocab)) {
    put(
      id,
      token,
      model.byte_fallback && /^<0x[\dA-F]{2}>$/.test(token) ? TOKEN_TYPE.byte : TOKEN_TYPE.normal,
    );
  }
  for (const { id, content, special } of added_tokens) {
    put(id, content, special ? TOKEN_TYPE.control : TOKEN_TYPE.userDefined);
  }
  return { tokens, types };
}

async function chatTemplate(folder: string, config: z.infer<typeof TokenizerConfig>): Promise<string> {
  const file = join(folder, 'chat_template.jinja');
  const given = existsSync(file) ? await readFile(file, 'utf8') : config.chat_template;
  const template = Array.isArray(given) ? given.find(({ name }) => name === 'default')?.template : given;
  if (!template) throw cannotConvert('It has no chat template. Use the "Instruct" version of this model.');
  return template;
}

/** The GGUF fields of a checkpoint's tokenizer, padded to the model's `size` tokens. */
export async function tokenizerFields(folder: string, size: number): Promise<Metadata> {
  const tokenizer = await readJson(folder, 'tokenizer.json', Tokenizer);
  const config = await readJson(folder, 'tokenizer_config.json', TokenizerConfig);
  const { tokens, types } = tokenTable(tokenizer, size);
  const idOf = (token: string): Uint8Array => {
    if (!tokens.includes(token)) throw cannotConvert(`Its tokenizer lacks the token ${token}.`);
    return field.count(tokens.indexOf(token));
  };
  const addsStart = stagesOf(tokenizer.post_processor).some(({ single }) => single?.[0]?.SpecialToken);
  return {
    ...(tokenizer.model.byte_fallback ? sentencePieceFields(tokenizer, size) : byteLevelFields(tokenizer)),
    'tokenizer.ggml.tokens': field.texts(tokens),
    'tokenizer.ggml.token_type': field.integers(types),
    ...(config.bos_token && { 'tokenizer.ggml.bos_token_id': idOf(config.bos_token) }),
    'tokenizer.ggml.eos_token_id': idOf(config.eos_token),
    'tokenizer.ggml.add_bos_token': field.flag(config.add_bos_token ?? addsStart),
    'tokenizer.chat_template': field.text(await chatTemplate(folder, config)),
  };
}
