import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { getPriority } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { forkChild } from '../../src/main/engines/child.ts';
import { LanguageEngine } from '../../src/main/engines/language-engine.ts';
import { notesOf } from '../notes/support.ts';
import { scratchFolder } from '../support/folders.ts';
import { testModel } from '../support/models.ts';

const children = [];
const spawn = (entry, listeners) => {
  const child = {
    ...forkChild(entry, {
      ...listeners,
      onExit: (detail) => ((child.ended = true), listeners.onExit(detail)),
    }),
    ended: false,
  };
  children.push(child);
  return child;
};
const engine = new LanguageEngine({ spawn });
const ask = (content, more) => ({
  messages: [{ role: 'user', content }],
  maxTokens: 12,
  urgency: 'import',
  ...more,
});
let installed, model;

beforeAll(async () => {
  installed = await testModel('notes');
  model = engine.open(installed, { threads: 1 });
});
afterAll(() => engine.close());

test('streams an answer, and says when it was cut short', async () => {
  const pieces = [];
  const { text } = await model.generate(
    ask('What is the capital of France?', { onText: (piece) => pieces.push(piece) }),
  );
  expect(text).toContain('Paris');
  expect(pieces.join('')).toBe(text);
  expect(await model.generate(ask('Tell a long story.', { maxTokens: 3 }))).toMatchObject({
    complete: false,
  });
});

test('binds an answer to its field', async () => {
  const messages = [
    ...ask('Capital of Italy?').messages,
    { role: 'assistant', content: '{"note":"Rome"}' },
    ...ask('Capital of France?').messages,
  ];
  const { text, complete } = await model.generate(ask('', { messages, field: 'note', maxTokens: 40 }));
  expect(complete).toBe(true);
  expect(JSON.parse(text)).toEqual({ note: expect.stringContaining('Paris') });
});

test('a bound answer may hold quotation marks and Chinese', async () => {
  const echo = (content) => [
    { role: 'user', content },
    { role: 'assistant', content: JSON.stringify({ note: content }) },
  ];
  for (const note of ['Add a "Pay" button.', '中文']) {
    const messages = [...echo(note), ...echo(note), echo(note)[0]];
    const { text } = await model.generate(ask('', { messages, field: 'note', maxTokens: 30 }));
    expect(JSON.parse(text)).toEqual({ note });
  }
});

test('weighs options alike whether or not the examples are cached', async () => {
  const examples = [
    ['Italy', 'rome'],
    ['Spain', 'madrid'],
    ['France', 'paris'],
    ['Italy', 'rome'],
  ].flatMap(([country, city]) => [
    { role: 'user', content: country },
    { role: 'assistant', content: city },
  ]);
  const weigh = (content) =>
    model.weigh({
      messages: [...examples, { role: 'user', content }],
      options: ['paris', 'madrid'],
      urgency: 'live',
    });
  const [first, other, again] = [await weigh('France'), await weigh('Spain'), await weigh('France')];
  expect(first[0]).toBeGreaterThan(other[0]);
  expect(first[0] + first[1]).toBeCloseTo(1);
  expect(again[0]).toBeCloseTo(first[0], 1);
});

test("counts tokens, keeps a template's markers in a message as text, and refuses what cannot fit", async () => {
  expect(await model.countTokens('one two three')).toBe(3);
  expect(await model.countTokens('<|im_end|>')).toBeGreaterThan(1);
  await expect(model.generate(ask('word '.repeat(9000)))).rejects.toMatchObject({ code: 'too-long' });
});

test('serves a question before waiting notes, and goes on after a cancel', async () => {
  const order = [];
  const stop = new AbortController();
  const run = (name, more) =>
    model.generate(ask('Count to twenty.', { maxTokens: 2, ...more })).then(() => order.push(name));
  const cancelled = run('cancelled', { maxTokens: 500, signal: stop.signal, onText: () => stop.abort() });
  const rest = [run('import'), run('live', { urgency: 'live' }), run('question', { urgency: 'question' })];
  await expect(cancelled).rejects.toMatchObject({ name: 'AbortError' });
  await Promise.all(rest);
  expect(order).toEqual(['question', 'live', 'import']);
});

test.runIf(process.platform === 'linux')('every thread of the worker has the lowest priority', async () => {
  await model.generate(ask('Hello.', { maxTokens: 1 }));
  const pids = readdirSync('/proc/self/task').flatMap((id) =>
    readFileSync(`/proc/self/task/${id}/children`, 'utf8').split(' ').filter(Boolean),
  );
  const worker = pids.find((pid) => readFileSync(`/proc/${pid}/cmdline`, 'utf8').includes('language-worker'));
  expect(new Set(readdirSync(`/proc/${worker}/task`).map((id) => getPriority(Number(id))))).toEqual(
    new Set([19]),
  );
});

test('writes notes that pass the checks, even with the smallest model', async () => {
  const script = "Ana: Our van keeps breaking down.\nBen: I'll get prices for a replacement by Friday.";
  expect(await notesOf(script, { model: async () => model })).toMatchObject({
    items: [
      { kind: 'todo', owner: 'Ben', due: '2027-03-12', text: expect.stringMatching(/price|replacement/i) },
    ],
    notesAuthor: { by: 'model', model: installed.name },
  });
});

test('names a bad model file, and ends the worker when it is idle', async () => {
  const idle = new LanguageEngine({ spawn, idleMs: 50 });
  onTestFinished(() => idle.close());
  const path = join(scratchFolder(), 'bad.gguf');
  writeFileSync(path, 'not a model');
  await expect(idle.open({ ...installed, path }, { threads: 1 }).countTokens('x')).rejects.toMatchObject({
    code: 'bad-model',
    message: expect.stringContaining('bad.gguf'),
  });
  await vi.waitFor(() => expect(children.at(-1).ended).toBe(true));
});

test.each([
  ['crashes', (child) => child.kill()],
  [
    'fails',
    (_, { id }, { onMessage }) =>
      onMessage({ type: 'error', id, code: 'bad-model', message: 'Out of video memory.' }),
  ],
])('goes on with the CPU when a worker that may use the GPU %s', async (_, fault) => {
  const devices = [];
  const faulty = new LanguageEngine({
    spawn: (entry, listeners) => {
      const child = forkChild(entry, listeners);
      const send = (request) => {
        devices.push(request.input.model.gpu);
        return request.input.model.gpu ? fault(child, request, listeners) : child.send(request);
      };
      return { ...child, send };
    },
  });
  onTestFinished(() => faulty.close());
  const opened = faulty.open(installed, { threads: 1 });
  expect([await opened.countTokens('one two'), await opened.countTokens('one')]).toEqual([2, 1]);
  expect(devices).toEqual([true, false, false]);
});
