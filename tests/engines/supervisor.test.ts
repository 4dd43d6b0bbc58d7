import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate, setTimeout as sleep } from 'node:timers/promises';
import { beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { z } from 'zod';
import { forkChild } from '../../src/main/engines/child.ts';
import { SpeechEngine } from '../../src/main/engines/speech-engine.ts';
import { SupervisedWorker } from '../../src/main/engines/supervisor.ts';
import { fromSample } from '../support/audio.ts';
import { scratchFolder } from '../support/folders.ts';
import { testModel } from '../support/models.ts';

function faultyWorker(idleMs) {
  const method = { input: z.object({}), output: z.number() };
  const spawn = vi.fn((_, listeners) => forkChild(join(import.meta.dirname, 'faulty-worker.ts'), listeners));
  const api = { pid: method, crash: method, hang: method, wait: method, describe: method, print: method };
  const worker = new SupervisedWorker({ name: 'faulty', api, spawn, idleMs });
  onTestFinished(() => worker.stop());
  return { spawn, call: (name, options) => worker.call(name, {}, { timeoutMs: 20_000, ...options }) };
}

const expectGone = (pid) => vi.waitFor(() => expect(() => process.kill(pid, 0)).toThrow('ESRCH'), 10_000);

test.each([
  ['crash', /crashed/, 20_000],
  ['hang', /stopped answering/, 200],
])('a %s fails one call, and the next gets a new process', async (fault, message, timeoutMs) => {
  const { call } = faultyWorker();
  const pid = await call('pid');
  await expect(call(fault, { timeoutMs })).rejects.toThrow(message);
  await expectGone(pid);
  expect(await call('pid')).not.toBe(pid);
});

test('with JIYAO_DEBUG, an engine’s output is shown only until it is given work', async () => {
  vi.stubEnv('JIYAO_DEBUG', '1');
  const stderr = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  onTestFinished(() => (stderr.mockRestore(), void vi.unstubAllEnvs()));
  const { call } = faultyWorker();
  await call('describe');
  await vi.waitFor(() => expect(stderr.mock.calls.join()).toContain('no GPU'), 10_000);
  await expect(call('print')).rejects.toThrow('crashed');
  expect(stderr.mock.calls.join()).not.toContain('what was said');
});

test('a computer that wakes from a long sleep does not take its worker for hung', async () => {
  const { call } = faultyWorker();
  const pid = await call('pid');
  const cancelled = new AbortController();
  const waiting = call('wait', { timeoutMs: 1000, signal: cancelled.signal });
  await setImmediate();
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1200);
  await sleep(1);
  cancelled.abort();
  await expect(waiting).rejects.toMatchObject({ name: 'AbortError' });
  expect(await call('pid')).toBe(pid);
});

test('a worker that always crashes is not started for ever', async () => {
  const { call, spawn } = faultyWorker();
  for (let attempt = 0; attempt < 4; attempt++)
    await expect(call('crash')).rejects.toMatchObject({ code: 'worker-lost' });
  await expect(call('crash')).rejects.toMatchObject({ code: 'worker-unavailable' });
  expect(spawn).toHaveBeenCalledTimes(4);
});

test('cancelling keeps the process, and idleness ends it', async () => {
  const { call } = faultyWorker(500);
  const pid = await call('pid');
  await expect(call('wait', { signal: AbortSignal.timeout(50) })).rejects.toMatchObject({
    name: 'TimeoutError',
  });
  expect(await call('pid')).toBe(pid);
  await expectGone(pid);
});

let whisper;
beforeAll(async () => void (whisper = await testModel('speech')));

function recognizerOf(model) {
  const spawn = vi.fn(forkChild);
  const engine = new SpeechEngine(spawn);
  onTestFinished(() => engine.close());
  const recognizer = engine.open(model, 2, 'delay');
  const hear = (samples, signal = new AbortController().signal, language = 'auto') =>
    recognizer.recognize(
      {
        samples,
        language,
        heardLanguages: [],
        context: [],
        vocabulary: [],
        isPartial: true,
        canSplit: false,
      },
      signal,
    );
  return { hear, spawn };
}

test('a file that is no Whisper model is named in an error, without a crash', async () => {
  const path = join(scratchFolder(), 'broken.bin');
  writeFileSync(path, 'not a model');
  const { hear, spawn } = recognizerOf({ path, languages: null });
  await expect(hear(fromSample(0, 3))).rejects.toThrow(`${path} is damaged`);
  expect(spawn).toHaveBeenCalledTimes(1);
});

test('neither a cancelled run nor a longer one changes what Whisper hears next', async () => {
  const { hear, spawn } = recognizerOf(whisper);
  const first = await hear(fromSample(0, 7));
  await expect(hear(fromSample(10, 38), AbortSignal.timeout(50))).rejects.toMatchObject({
    name: 'TimeoutError',
  });
  expect(await hear(fromSample(0, 7))).toEqual(first);
  expect(first.phrases.map(({ text }) => text).join('')).toMatch(/checkout page/);
  expect(spawn).toHaveBeenCalledTimes(1);
});
