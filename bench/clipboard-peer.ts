// The peer of bench/clipboard.ts: node-llama-cpp's own chat session. It sends the time to each prompt's first token.
import { getLlama, LlamaChatSession, LlamaLogLevel } from 'node-llama-cpp';

const [modelPath, threads, ...prompts] = process.argv.slice(2) as [string, string, ...string[]];
const llama = await getLlama({ build: 'never', logLevel: LlamaLogLevel.error, maxThreads: 0 });
const model = await llama.loadModel({ modelPath });
const context = await model.createContext({ contextSize: 2048, threads: Number(threads) });
const session = new LlamaChatSession({ contextSequence: context.getSequence() });

const times: number[] = [];
for (const prompt of prompts) {
  const start = times.length === 0 ? 0 : performance.now();
  await session.prompt(prompt, { maxTokens: 1 });
  times.push(performance.now() - start);
  session.resetChatHistory();
}
process.send!(times, () => process.exit());
