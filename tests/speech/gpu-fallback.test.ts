import { expect, onTestFinished, test } from 'vitest';
import { SpeechEngine } from '../../src/main/engines/speech-engine.ts';

/** Workers on a computer with a GPU that fails in the given way. Gives the engine, and what each process was asked. */
function withFaultyGpu(fault) {
  const processes = [];
  const engine = new SpeechEngine((_, { onMessage, onExit }) => {
    const asked = [];
    processes.push(asked);
    function answer({ id, method, input }) {
      if (method === 'describe')
        return onMessage({ type: 'result', id, value: { system: '', gpus: ['GPU'] } });
      asked.push(input.gpu ? 'gpu' : 'cpu');
      if (!input.gpu) return onMessage({ type: 'result', id });
      if (fault === 'crash') return onExit('SIGSEGV');
      onMessage({ type: 'error', id, code: fault, message: 'Out of memory.' });
    }
    return { send: (request) => void setImmediate(answer, request), kill() {} };
  });
  onTestFinished(() => engine.close());
  return {
    recognizer: engine.open({ path: import.meta.filename, languages: null }, 2, 'throughput'),
    processes,
  };
}

test.each(['crash', 'bad-model', 'speech-failed'])(
  'after a %s on the GPU, work goes on in a process without it',
  async (fault) => {
    const { recognizer, processes } = withFaultyGpu(fault);
    const prepare = () => recognizer.prepare(new Int16Array(8), new AbortController().signal);
    await Promise.all([prepare(), prepare()]);
    await prepare();
    expect(processes.at(-1)).toEqual(['cpu', 'cpu', 'cpu']);
    expect(processes.slice(0, -1).flat()).not.toContain('cpu');
  },
);
