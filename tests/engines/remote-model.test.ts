import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { afterAll, afterEach, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { remoteModel } from '../../src/main/engines/remote-model.ts';
import { listRemoteModels, serverUrl } from '../../src/main/engines/remote-server.ts';
import { notesOf } from '../notes/support.ts';
import { testModel } from '../support/models.ts';

const ask = (content, more) => ({
  messages: [{ role: 'user', content }],
  maxTokens: 12,
  urgency: 'import',
  ...more,
});
const modelAt = (url) => remoteModel({ enabled: true, url, model: 'small' });

// The tests never read the secret store of whoever runs them.
beforeAll(() => void vi.stubEnv('JIYAO_API_KEY', 'test-key'));
afterEach(() => void vi.stubEnv('JIYAO_API_KEY', 'test-key'));

async function listen(handler) {
  const server = createServer(handler).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return { server, url: `http://127.0.0.1:${server.address().port}` };
}

async function stub(answer) {
  const received = [];
  const { server, url } = await listen(async (request, response) => {
    const body = await json(request);
    received.push({ body, headers: request.headers, path: request.url });
    answer(response, body);
  });
  onTestFinished(() => void server.close().closeAllConnections());
  return { url, received };
}

const event = (content, finish = null) =>
  `data: ${JSON.stringify({ choices: [{ delta: { content }, finish_reason: finish }] })}\n\n`;
const stream = (response, ...pieces) =>
  response.end(`${pieces.map((piece) => event(piece)).join('')}${event('', 'stop')}data: [DONE]\n\n`);

describe('a server that', () => {
  test('works gets the key, a schema and masked text', async () => {
    const { url, received } = await stub((response) => stream(response, '{"note":', '"好"}'));
    const answer = await modelAt(url).generate(
      ask('The password is hunter2. Card 4111 1111 1111 1111.', { field: 'note' }),
    );
    expect(answer).toEqual({ text: '{"note":"好"}', complete: true });
    expect(received[0]).toMatchObject({
      path: '/v1/chat/completions',
      headers: { authorization: 'Bearer test-key' },
      body: { model: 'small', response_format: { type: 'json_schema' } },
    });
    expect(JSON.stringify(received[0].body)).not.toMatch(/hunter2|4111/);
  });

  test('leaves thoughts in its answer has them removed', async () => {
    const { url } = await stub((response) => stream(response, '<th', 'ink>hmm', '</think>\n', 'Paris'));
    const pieces = [];
    expect((await modelAt(url).generate(ask('?', { onText: (piece) => pieces.push(piece) }))).text).toBe(
      'Paris',
    );
    expect(pieces).toEqual(['Paris']);
  });

  test('refuses an option is not sent it again', async () => {
    const { url, received } = await stub((response, body) =>
      body.chat_template_kwargs
        ? response.writeHead(400).end('{"error":{"message":"Unrecognized argument: chat_template_kwargs"}}')
        : stream(response, 'Hi'),
    );
    const model = modelAt(url);
    await model.generate(ask('?'));
    await model.generate(ask('?'));
    expect(received.map(({ body }) => 'chat_template_kwargs' in body)).toEqual([true, false, false]);
    expect(received[2].body.reasoning_effort).toBe('none');
  });

  test('gives no token probabilities still judges, by its word', async () => {
    const { url } = await stub((response, body) =>
      stream(response, body.response_format ? '{"note":"Kiosk"}' : 'Nothing.'),
    );
    const model = modelAt(url);
    expect(await model.weigh({ ...ask('?'), options: ['todo', 'nothing'] })).toBeNull();
    const { items } = await notesOf('Ana: The kiosk should print a receipt.\nBen: The old one did.', {
      model: async () => model,
    });
    expect(items).toEqual([]);
  });

  test.each([
    [
      'lacks the model',
      (response) => response.writeHead(404).end('{"error":{"message":"model \'small\' not found"}}'),
      /404: model 'small' not found/,
    ],
    [
      'is behind a broken proxy',
      (response) => response.writeHead(502).end('<html>Bad gateway</html>'),
      /answered 502\.$/,
    ],
    [
      'fails while streaming',
      (response) => response.end(`${event('Hi')}data: {"error":{"message":"out of memory"}}\n\n`),
      /out of memory/,
    ],
    ['stops in mid-answer', (response) => response.end(event('Hi')), /broke off/],
    ['cuts the connection', (response) => response.write(event('Hi'), () => response.destroy()), /broke off/],
    [
      'is over its limit for an hour',
      (response) =>
        response.writeHead(429, { 'retry-after': '3600' }).end('{"error":{"message":"Rate limit reached"}}'),
      /429: Rate limit reached/,
    ],
    ['stays busy', (response) => response.writeHead(503, { 'retry-after': '0' }).end(), /answered 503/],
    ['sends nonsense', (response) => response.end('data: nonsense\n\n'), /cannot be read/],
    [
      'redirects',
      (response) => response.writeHead(307, { location: '/elsewhere' }).end(),
      /Cannot reach.*redirect/,
    ],
  ])('%s gives one clear line, and the notes fall back', async (_, answer, message) => {
    const model = modelAt((await stub(answer)).url);
    await expect(model.generate(ask('?'))).rejects.toThrow(message);
    expect(
      await notesOf("Ana: I'll send the contract by Friday.", { model: async () => model }),
    ).toMatchObject({ items: [{ owner: 'Ana' }], notesAuthor: { reason: 'model-failed' } });
  });

  test('limits the rate is asked again when it says', async () => {
    const times = [];
    const { url } = await stub((response) =>
      times.push(performance.now()) === 1
        ? response.writeHead(429, { 'retry-after': '0.2' }).end()
        : stream(response, 'Hi'),
    );
    expect((await modelAt(url).generate(ask('?'))).text).toBe('Hi');
    expect(times[1] - times[0]).toBeGreaterThan(150);
  });

  test('wants the newer name of the token limit gets it', async () => {
    const refusal = {
      error: { message: "Unsupported parameter: 'max_tokens' is not supported with this model." },
    };
    const { url, received } = await stub((response, body) =>
      body.max_tokens ? response.writeHead(400).end(JSON.stringify(refusal)) : stream(response, 'Hi'),
    );
    await modelAt(url).generate(ask('?'));
    expect(received.map(({ body }) => body.max_completion_tokens)).toEqual([undefined, 12]);
  });

  test.each([
    ['before', () => {}],
    ['during', (response) => response.write(event('Hi'))],
  ])('falls silent %s its answer is given up, and the notes fall back', async (_, answer) => {
    const model = remoteModel({ enabled: true, url: (await stub(answer)).url, model: 'small' }, 100);
    await expect(model.generate(ask('?'))).rejects.toThrow(/stopped answering/);
    expect(
      await notesOf("Ana: I'll send the contract by Friday.", { model: async () => model }),
    ).toMatchObject({
      items: [{ owner: 'Ana' }],
      notesAuthor: { reason: 'model-failed' },
    });
  });

  test('hangs can be cancelled', async () => {
    const stop = new AbortController();
    const { url } = await stub((response) => response.write(event('Hi')));
    await expect(
      modelAt(url).generate(ask('?', { signal: stop.signal, onText: () => stop.abort() })),
    ).rejects.toMatchObject({ name: 'AbortError' });
  });
});

test.each(['', 'localhost:11434', 'file:///models', 'http://me:secret@example.invalid'])(
  '%j is no server address',
  (address) => {
    expect(() => serverUrl(address)).toThrow(/needs an address like/);
  },
);

const noServer = spawnSync('llama-server', ['--version']).status !== 0;
if (noServer) console.warn('llama-server is not on PATH, so the tests against a real server are skipped.');

describe.skipIf(noServer)('a real llama-server', () => {
  let child, url;

  beforeAll(async () => {
    const free = await listen(() => {});
    url = free.url;
    await once(free.server.close(), 'close');
    const { path } = await testModel('notes');
    const options = [
      '--host',
      '127.0.0.1',
      '--port',
      new URL(url).port,
      '--api-key',
      'test-key',
      '--alias',
      'small',
      '-c',
      '2048',
      '-t',
      '1',
      '-np',
      '1',
    ];
    child = spawn('llama-server', ['-m', path, ...options], { stdio: 'ignore' });
    await vi.waitFor(async () => expect((await fetch(`${url}/health`)).ok).toBe(true), {
      timeout: 60_000,
      interval: 200,
    });
  });
  afterAll(() => void child?.kill('SIGKILL'));

  test('lists its model, streams, and reports a cut', async () => {
    expect(await listRemoteModels(url)).toEqual(['small']);
    expect((await modelAt(url).generate(ask('What is the capital of France?'))).text).toContain('Paris');
    expect(await modelAt(url).generate(ask('Tell a long story.', { maxTokens: 3 }))).toMatchObject({
      complete: false,
    });
  });

  test('follows a schema and gives token probabilities', async () => {
    const messages = [
      ...ask('Italy').messages,
      { role: 'assistant', content: '{"note":"Rome"}' },
      ...ask('France').messages,
    ];
    const { text } = await modelAt(url).generate(ask('', { messages, field: 'note', maxTokens: 60 }));
    expect(JSON.parse(text)).toEqual({ note: expect.any(String) });
    const odds = await modelAt(url).weigh({
      ...ask('Is Paris in France? Answer yes or no.'),
      options: ['yes', 'no'],
    });
    expect(odds[0] + odds[1]).toBeCloseTo(1);
  });

  test('refuses a wrong key and an overlong prompt', async () => {
    await expect(modelAt(url).generate(ask('word '.repeat(3000)))).rejects.toThrow(/400.*context/);
    vi.stubEnv('JIYAO_API_KEY', 'wrong');
    await expect(modelAt(url).generate(ask('?'))).rejects.toMatchObject({ code: 'remote-key' });
  });
});
