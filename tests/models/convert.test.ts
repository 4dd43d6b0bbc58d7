import { readFileSync } from 'node:fs';
import { getLlama, LlamaLogLevel } from 'node-llama-cpp';
import { describe, expect, test } from 'vitest';
import { forkChild } from '../../src/main/engines/child.ts';
import { SpeechEngine } from '../../src/main/engines/speech-engine.ts';
import { Q4_0, Q8_0 } from '../../src/main/models/convert/encodings.ts';
import { HALF_VALUES, toHalf } from '../../src/main/models/convert/half.ts';
import { melFilters } from '../../src/main/models/convert/mel-filters.ts';
import { RopeConfig, ropeOf } from '../../src/main/models/convert/rope.ts';
import { inspectModel } from '../../src/main/models/inspect.ts';
import { llamaCheckpoint, PIECES, whisperCheckpoint } from './checkpoints.ts';
import { converted } from './setup.ts';

const llama = await getLlama({ build: 'never', gpu: false, logLevel: LlamaLogLevel.fatal });

/** What llama.cpp expects after a fixed prompt: each token's probability. */
async function prediction(options) {
  const model = await llama.loadModel({ modelPath: await converted(llamaCheckpoint(options)) });
  const sequence = (await model.createContext({ contextSize: 64, threads: 1 })).getSequence();
  const sampling = { temperature: 1, topK: 0, topP: 1, yieldEogToken: true };
  const steps = sequence.evaluateWithMetadata(
    model.tokenize('abc cab bca 你好 a b c'),
    { probabilities: true },
    sampling,
  );
  const { probabilities } = (await steps.next()).value;
  await steps.return();
  await model.dispose();
  return PIECES.map((_, token) => probabilities.get(token) ?? 0);
}
const distance = (a, b) => a.reduce((sum, value, index) => sum + Math.abs(value - b[index]), 0);

describe('Llama checkpoints', () => {
  test('F32, F16, BF16 and sharded weights give the same file', async () => {
    const variants = [{ dtype: 'F32' }, { dtype: 'F16' }, { dtype: 'BF16', shards: 3 }];
    const [first, ...others] = await Promise.all(
      variants.map(async (how) => readFileSync(await converted(llamaCheckpoint(how)))),
    );
    expect(others.map((other) => other.equals(first))).toEqual([true, true]);
  });

  test('a SentencePiece tokenizer keeps its merge order, leading space and byte fallback', async () => {
    const model = await llama.loadModel({ modelPath: await converted(llamaCheckpoint()) });
    expect(model.tokenize('abcé').map((token) => PIECES[token])).toEqual(['▁ab', 'c', '<0xC3>', '<0xA9>']);
    expect([model.tokens.bos, model.tokens.eos]).toEqual([1, 2]);
    expect(model.fileInfo.metadata.tokenizer.chat_template).toBe('{{ messages }}');
  });

  test('rope scaling and a separate output matrix reach llama.cpp', async () => {
    const plain = await prediction({});
    const llama3 = { rope_type: 'llama3', factor: 8, original_max_position_embeddings: 16 };
    expect(await prediction({ config: { rope_scaling: { ...llama3, factor: 1 } } })).toEqual(plain);
    for (const options of [
      { config: { rope_scaling: llama3 } },
      { config: { rope_parameters: { rope_type: 'linear', factor: 4 } } },
      { config: { tie_word_embeddings: false }, extra: { 'lm_head.weight': [288, 64] } },
    ]) {
      expect(distance(await prediction(options), plain)).toBeGreaterThan(1e-5);
    }
  });

  test('SmolLM3 is Llama without positions in every fourth layer', async () => {
    const apart = async (layers) =>
      distance(await prediction({ layers, config: { model_type: 'smollm3' } }), await prediction({ layers }));
    expect(await apart(3)).toBe(0);
    expect(await apart(4)).toBeGreaterThan(1e-6);
  });

  test('Llama 3 stretches long wavelengths only', () => {
    const config = RopeConfig.parse({
      rope_theta: 500_000,
      rope_scaling: { rope_type: 'llama3', factor: 32 },
    });
    const { factor } = ropeOf(config, 64);
    expect([factor[14], factor[18]]).toEqual([1, 32]);
    expect(factor[16]).toBeCloseTo(3.292, 2);
  });

  test.each([
    [{ config: { model_type: 'gpt2' } }, '"gpt2" model'],
    [{ config: { rope_scaling: { type: 'yarn' } } }, '"yarn" rope scaling'],
    [{ config: { model_type: 'smollm3', no_rope_layers: [0] } }, 'the pattern is unknown'],
    [{ config: { quantization_config: { bits: 4 } } }, 'already quantized'],
    [{ config: { tie_word_embeddings: false } }, 'lm_head.weight is missing'],
    [{ config: { intermediate_size: 128 } }, 'is 96×64, not 128×64'],
    [{ extra: { 'model.layers.0.mlp.up_proj.bias': [96] } }, 'up_proj.bias is not part'],
    [{ dtype: 'I16' }, 'weights are I16'],
    [{ template: '' }, 'no chat template'],
  ])('%j is refused with the reason', async (options, reason) => {
    await expect(converted(llamaCheckpoint(options))).rejects.toThrow(reason);
  });

  test('a cut-off checkpoint is named', async () => {
    const files = llamaCheckpoint();
    files['model.safetensors'] = files['model.safetensors'].subarray(0, -1);
    await expect(converted(files)).rejects.toThrow('model.safetensors is cut short');
  });
});

describe('Whisper checkpoints', () => {
  test.each([
    [{ words: 51866, mels: 128 }, null],
    [{ words: 51864, mels: 80 }, ['en']],
  ])('%j runs in whisper.cpp', async (shape, languages) => {
    const path = await converted(whisperCheckpoint(shape));
    expect(inspectModel(path)).toEqual({ kind: 'speech', languages });
    const engine = new SpeechEngine(forkChild);
    const request = {
      samples: new Int16Array(16_000).fill(99),
      language: 'en',
      heardLanguages: [],
      context: [],
      vocabulary: [],
      isPartial: true,
      canSplit: false,
    };
    const result = engine
      .open({ path, languages }, 1, 'delay')
      .recognize(request, new AbortController().signal);
    await expect(result.finally(() => engine.close())).resolves.toMatchObject({ language: 'en' });
  });

  test('an enlarged vocabulary is refused', async () => {
    await expect(converted(whisperCheckpoint({ words: 51870 }))).rejects.toThrow('vocab_size');
  });

  test.each([
    [80, 0.024863],
    [128, 0.012374],
  ])('the %i mel filters begin as librosa’s do', (bands, value) => {
    expect(melFilters(bands)[1]).toBeCloseTo(value, 6);
  });
});

test.each([
  [Q8_0, (bytes, i) => new Int8Array(bytes.buffer)[2 + i], 0.005],
  [Q4_0, (bytes, i) => ((bytes[2 + (i % 16)] >> (i < 16 ? 0 : 4)) & 15) - 8, 0.13],
])('quantized values stay within a step (%#)', (encoding, levelAt, step) => {
  for (const values of [Float32Array.from({ length: 32 }, (_, i) => Math.sin(i * i)), new Float32Array(32)]) {
    const bytes = encoding.encode(values);
    const scale = new DataView(bytes.buffer).getFloat16(0, true);
    expect(Math.max(...values.map((value, i) => Math.abs(value - scale * levelAt(bytes, i))))).toBeLessThan(
      step,
    );
  }
});

test("half floats agree with the platform's own", () => {
  const finite = Uint16Array.from({ length: 1 << 16 }, (_, bits) => bits).filter(
    (bits) => (bits & 0x7fff) < 0x7c00,
  );
  const values = Float32Array.from(new Float16Array(finite.buffer));
  expect(finite.findIndex((bits, i) => HALF_VALUES[bits] !== values[i])).toBe(-1);
  const between = values.map((value) => value * 0.7371);
  const expected = new Uint16Array(Float16Array.from(between).buffer);
  expect(between.findIndex((value, i) => toHalf(value) !== expected[i])).toBe(-1);
});
