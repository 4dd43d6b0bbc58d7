import { getLlama, LlamaLogLevel } from 'node-llama-cpp';
import { expect, onTestFinished, test, vi } from 'vitest';
import { LoadedModel } from '../../src/main/engines/language-runner.ts';
import { hybridModel } from './hybrid-model.ts';

const llama = await getLlama({ build: 'never', gpu: false, logLevel: LlamaLogLevel.error });
const call = { signal: AbortSignal.any([]), progress: () => {} };
const EXAMPLES = [
  { role: 'system', content: '把会议纪要译成英文。'.repeat(12) },
  { role: 'user', content: '你好' },
  { role: 'assistant', content: 'Hello' },
];
const asking = (content) => [...EXAMPLES, { role: 'user', content }];

async function open() {
  const model = await llama.loadModel({ modelPath: await hybridModel() });
  const contexts = vi.spyOn(model, 'createContext');
  const sequences = [];
  contexts.mockImplementation(async (options) => {
    const context = await Object.getPrototypeOf(model).createContext.call(model, options);
    const getSequence = context.getSequence.bind(context);
    context.getSequence = () => (sequences.push(getSequence()), sequences.at(-1));
    return context;
  });
  const runner = new LoadedModel(llama, model, 1);
  onTestFinished(() => runner.dispose());
  const answer = async (content, more?) =>
    (await runner.generate({ messages: asking(content), maxTokens: 24, ...more }, call)).text;
  return { model, runner, sequences, answer };
}

test('a recurrent model answers alike after other prompts, and reads its examples once', async () => {
  const [fresh, used] = [await open(), await open()];
  const expected = await fresh.answer('abc cab');
  expect(await used.answer('bca bca')).not.toBe(expected);
  await used.answer('abc abc abc');
  const [sequence] = used.sequences;
  const before = sequence.tokenMeter.usedInputTokens;
  expect(sequence.needsCheckpoints).toBe(true);
  expect([await used.answer('abc cab'), await used.answer('abc cab')]).toEqual([expected, expected]);
  expect(sequence.tokenMeter.usedInputTokens - before).toBeLessThan(before / 3);
});

test('a thinking model starts its answer after an empty thought', async () => {
  const { model, sequences, answer } = await open();
  await answer('abc', { field: 'note', maxTokens: 1 });
  expect(model.detokenize(sequences[0].contextTokens, true)).toMatch(
    /assistant: ?Hello.*abc.*assistant:<think><\/think> ?\{"note":"$/,
  );
});
