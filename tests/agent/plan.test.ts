import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { z } from 'zod';
import { Monitor } from '../../src/main/agent/orchestrator/monitor.ts';
import { Run } from '../../src/main/agent/orchestrator/run.ts';
import { Toolbox } from '../../src/main/agent/orchestrator/toolbox.ts';
import { defineTool } from '../../src/main/agent/tools/tool.ts';
import { createAssistant } from '../../src/main/assistant.ts';
import { asking } from './asking.ts';

/** A tool that doubles a number in whatever way `work` does, and a way to run plans with it. */
async function withTool(work) {
  const { assistant, library, ids } = await asking();
  const tool = defineTool({
    name: 'double',
    description: 'Doubles a number.',
    input: z.object({ n: z.number() }),
    output: z.number(),
    run: vi.fn(work),
    summarize: (n) => `It is ${n}.`,
  });
  const monitor = new Monitor(assistant.events);
  const toolbox = new Toolbox([tool], monitor);
  onTestFinished(() => toolbox.close());
  const newRun = ({ signal = new AbortController().signal, allowed = [tool] } = {}) =>
    new Run({ toolbox, allowed, context: { library, signal } });
  const double = (n, run = newRun()) => run.step(tool, { n });
  return { tool, toolbox, monitor, newRun, double, assistant, library, ids };
}

const statesOf = ({ steps }) => steps.map(({ state }) => state);

test('a result has the common form', async () => {
  const { double } = await withTool(({ n }) => 2 * n);
  expect(await double(4)).toEqual({
    summary: 'It is 8.',
    data: 8,
    schemaVersion: 1,
    meta: { source: 'live', latencyMs: expect.any(Number) },
  });
});

test('three steps run at a time', async () => {
  let [running, most] = [0, 0];
  const { newRun, double } = await withTool(async () => {
    most = Math.max(most, ++running);
    await sleep(5);
    return running--;
  });
  const run = newRun();
  await Promise.all([1, 2, 3, 4, 5, 6, 7].map((n) => double(n, run)));
  expect(most).toBe(3);
});

test('a failing step is tried three times; then an earlier result stands in, until its data changes', async () => {
  const { tool, newRun, double, library, ids } = await withTool(({ n }) => 2 * n);
  for (let i = 0; i < 9; i++) await double(1);
  tool.run.mockReset().mockRejectedValue(new Error('broken'));
  const run = newRun();
  expect(await double(1, run)).toMatchObject({ data: 2, meta: { source: 'cache' } });
  expect([tool.run.mock.calls.length, statesOf(run)]).toEqual([3, ['cached']]);
  library.meetings.edit(ids.sync, { title: 'Renamed' });
  await expect(double(1)).rejects.toThrow('broken');
});

test('a result is not kept beyond ten minutes', async () => {
  const { tool, double } = await withTool(({ n }) => 2 * n);
  await double(1);
  tool.run.mockRejectedValue(new Error('broken'));
  vi.setSystemTime(Date.now() + 10 * 60_000);
  await expect(double(1)).rejects.toThrow('broken');
});

test('a step that hangs gives way to an earlier result, but a cancelled one just ends', async () => {
  const { tool, newRun, double } = await withTool(({ n }) => 2 * n);
  await double(1);
  tool.run.mockImplementation(() => new Promise(() => {}));
  const cancelled = newRun({ signal: AbortSignal.timeout(20) });
  await expect(double(1, cancelled)).rejects.toThrow();
  expect(statesOf(cancelled)).toEqual(['cancelled']);

  const timeout = vi.spyOn(AbortSignal, 'timeout').mockReturnValueOnce(AbortSignal.timeout(20));
  onTestFinished(() => timeout.mockRestore());
  expect((await double(1)).meta.source).toBe('cache');
  expect(timeout).toHaveBeenLastCalledWith(8000);
});

test('bad input, bad output and a tool that the agent may not call are refused', async () => {
  const { newRun, double, tool } = await withTool(() => 'four');
  await expect(double('two')).rejects.toMatchObject({ code: 'bad-input' });
  await expect(double(2, newRun({ allowed: [] }))).rejects.toThrow('may not call double');
  expect(tool.run).not.toHaveBeenCalled();
  await expect(double(2)).rejects.toThrow('expected number');
});

test('the breaker opens, and five minutes of failures raise one notice', async () => {
  const { double, toolbox, tool, assistant, library } = await withTool(() =>
    Promise.reject(new Error('broken')),
  );
  const notices = [];
  assistant.events.on('notice', ({ code }) => notices.push(code));
  for (const minutes of [0, 2, 2, 2, 2]) {
    expect(notices).toHaveLength(Date.now() - +new Date('2027-03-17T12:00') > 5 * 60_000 ? 1 : 0);
    vi.setSystemTime(Date.now() + minutes * 60_000);
    await double(1).catch(() => {});
  }
  expect(toolbox.diagnostics(library.db).tools[0]).toMatchObject({ breaker: 'open', errorRate: 1 });
  expect(tool.run).toHaveBeenCalledTimes(4);
  expect(notices).toEqual(['tool-failing']);
});

test('a tool that cannot read the library ends in an answer that says so', async () => {
  const { agent, ask, library } = await asking();
  library.db.exec('ALTER TABLE evidence RENAME TO lost');
  expect(await ask('my todos')).toMatchObject({
    state: 'failed',
    text: expect.stringContaining('I could not answer'),
    steps: [{ state: 'failed' }],
  });
  expect(agent.diagnostics().transitions[0]).toMatchObject({ from: 'handlingError', to: 'idle' });
});

test('diagnostics follow the machine, and a form cannot change anything', async () => {
  const { agent, ask } = await asking();
  await ask('my todos');
  const { transitions, tools } = agent.diagnostics();
  expect(transitions.map(({ to }) => to).reverse()).toEqual([
    'analyzing',
    'toolCalling',
    'processingResult',
    'responding',
    'idle',
  ]);
  expect(tools.find(({ name }) => name === 'list_items')).toMatchObject({
    calls: 1,
    p95Ms: expect.any(Number),
    form: { type: 'object' },
  });
  expect((await agent.tryTool('count_items', { person: 'Ben', kinds: ['todo'] })).summary).toBe(
    'Ben: 2, 0 done',
  );
  expect(() => agent.tryTool('change_items', { edits: [] })).toThrow('No tool');
});

test("diagnostics hold another process's work too, and no word of a question or a meeting", async () => {
  const { ask, assistant } = await asking();
  await ask('what did Chen say about the gift cards');
  const other = createAssistant({ home: assistant.home });
  onTestFinished(() => other.close());
  const diagnostics = (await other.agent()).diagnostics();
  expect(diagnostics.tools.find(({ name }) => name === 'search_transcripts').calls).toBe(1);
  expect(JSON.stringify(diagnostics)).not.toMatch(/chen|gift|thirty|retro/i);
});

test('two failures hours apart raise no notice', async () => {
  const { monitor, assistant } = await withTool(() => 0);
  const notices = vi.fn();
  assistant.events.on('notice', notices);
  monitor.call('double', 1, true);
  vi.setSystemTime(Date.now() + 3 * 3_600_000);
  monitor.call('double', 1, true);
  expect(notices).not.toHaveBeenCalled();
});
