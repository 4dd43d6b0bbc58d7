import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { connect } from 'node:net';
import { dirname, join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { Hub } from '../../src/main/models/hub.ts';
import { llamaCheckpoint } from './checkpoints.ts';
import { converted, listen, mockHub, openStore, setEnvironment } from './setup.ts';

let cached: Buffer;
const gguf = async () => (cached ??= readFileSync(await converted(llamaCheckpoint())));
const oneFileHub = async () => mockHub({ 'acme/chat': { 'chat.gguf': await gguf() } });
const visible = (folder) => readdirSync(folder).filter((name) => !name.startsWith('.'));

test('takes the next source when the hub refuses one, says so, and then needs no network', async () => {
  const hub = await mockHub({ 'HuggingFaceTB/SmolLM2-1.7B-Instruct': llamaCheckpoint({ shards: 2 }) });
  const { store, folder, notices, progress } = openStore();
  const model = await store.ensure('notes', { language: 'en' });
  expect(model).toMatchObject({ id: 'smollm2-1.7b', path: join(folder, 'smollm2-1.7b.gguf') });
  expect(notices).toEqual([
    expect.stringMatching(/refused unsloth\/Qwen3.5-2B-GGUF.*taking .*1.7B-Instruct instead/),
  ]);
  expect(progress.at(-1)).toMatchObject({ id: 'smollm2-1.7b', stage: 'done' });
  expect(existsSync(join(folder, '.partial', 'smollm2-1.7b'))).toBe(false);
  hub.requests.length = 0;
  expect(await store.ensure('notes', { choice: 'HuggingFaceTB/SmolLM2-1.7B-Instruct' })).toEqual(model);
  expect(hub.requests).toEqual([]);
});

test('downloads no English model for a Chinese meeting, and asks the hub once a run', async () => {
  const hub = await mockHub({ 'HuggingFaceTB/SmolLM2-1.7B-Instruct': llamaCheckpoint() });
  const { store, notices } = openStore();
  for (const _ of [1, 2]) expect(await store.ensure('notes', { language: 'zh' })).toBeNull();
  expect(notices).toEqual([expect.stringContaining('built-in writer')]);
  expect(await store.ensure('notes', { language: 'zh', choice: 'smollm2-1.7b' })).toBeNull();
  expect(hub.requests.map(({ url }) => url.split('/')[4])).toEqual(['Qwen3.5-2B-GGUF', 'Qwen3.5-0.8B-GGUF']);
  await expect(store.ensure('speech')).rejects.toThrow(/No speech model.*refused ggerganov/);
  await expect(store.ensure('notes', { choice: 'acme/none' })).rejects.toThrow('refused acme/none (403)');
});

test('a failing hub is no reason to take a lesser model, nor to try for every meeting', async () => {
  const asked = [];
  setEnvironment(
    'HF_ENDPOINT',
    (await listen(({ url }, response) => response.writeHead(503).end(asked.push(url) && ''))).url,
  );
  const { store, notices } = openStore();
  for (const _ of [1, 2]) expect(await store.ensure('notes')).toBeNull();
  expect(asked).toHaveLength(1);
  expect(notices).toEqual([expect.stringContaining('HF_ENDPOINT')]);
});

test.each([true, false])('goes on after a broken connection (ranges: %s)', async (honoursRanges) => {
  const hub = Object.assign(await oneFileHub(), { honoursRanges });
  hub.send = (response, bytes) =>
    hub.downloads.length > 1
      ? response.end(bytes)
      : response.write(bytes.subarray(0, 9000), () => setTimeout(() => response.destroy(), 150));
  const { path } = await openStore().store.add('acme/chat');
  expect(readFileSync(path).equals(await gguf())).toBe(true);
  expect(hub.downloads.map(({ offset }) => offset)).toEqual([0, honoursRanges ? 9000 : 0]);
});

test.each(['cancel', 'close'])('after %s nothing is installed, and the next run resumes', async (stop) => {
  const hub = await oneFileHub();
  hub.send = (response, bytes) => response.write(bytes.subarray(0, 9000));
  const { store, folder } = openStore();
  const adding = store.add('acme/chat/chat.gguf');
  await vi.waitUntil(() => hub.downloads.length, 20_000);
  await vi.waitFor(
    () => expect(readFileSync(join(folder, '.partial/acme--chat--chat/.download'))).toHaveLength(9000),
    20_000,
  );
  store[stop]();
  await expect(adding).rejects.toMatchObject({ code: 'cancelled' });
  expect(visible(folder)).toEqual([]);
  hub.send = (response, bytes) => response.end(bytes);
  await openStore(folder).store.add('https://huggingface.co/acme/chat/resolve/main/chat.gguf?download=true');
  expect(hub.downloads.map(({ offset }) => offset)).toEqual([0, 9000]);
});

test('two processes, and two calls in one, share a download', async () => {
  const hub = await oneFileHub();
  const first = openStore();
  const second = openStore(first.folder);
  hub.send = (response, bytes) =>
    vi
      .waitUntil(() => first.progress.length && second.progress.length, 20_000)
      .then(() => response.end(bytes));
  const models = await Promise.all(
    [first, first, second].map(({ store }) => store.ensure('notes', { choice: 'acme/chat' })),
  );
  expect(new Set(models.map(({ path }) => path)).size).toBe(1);
  expect(hub.downloads).toHaveLength(1);
});

test('refuses changed bytes, a file too large for the disk, and a checkpoint before its weights', async () => {
  const escaping = llamaCheckpoint({ shards: 2 });
  escaping['model.safetensors.index.json'] = Buffer.from('{"weight_map":{"a":"../../../x.safetensors"}}');
  const hub = await mockHub({
    'acme/chat': { 'chat.gguf': await gguf() },
    'acme/base': llamaCheckpoint({ template: '' }),
    'acme/escape': { ...escaping, '../../../x.safetensors': Buffer.from('x') },
    'acme/many': { 'a.gguf': await gguf(), 'b.gguf': await gguf() },
  });
  const { store, folder } = openStore();
  await expect(store.add('acme/base')).rejects.toThrow('Cannot convert acme/base. It has no chat template');
  await expect(store.add('acme/escape')).rejects.toThrow('index.json does not fit');
  await expect(store.add('acme/many')).rejects.toThrow('such as acme/many/a.gguf');
  expect(hub.downloads.filter(({ path }) => !path.endsWith('.json'))).toEqual([]);
  hub.send = (response, bytes) => response.end(Buffer.from(bytes).fill(1, bytes.length - 1));
  await expect(store.add('acme/chat')).rejects.toThrow('acme/chat/chat.gguf arrived damaged');
  const { describeFile } = hub;
  hub.describeFile = (file) => ({ ...describeFile(file), size: 1e15 });
  await expect(store.add('acme/chat')).rejects.toMatchObject({ code: 'disk-full' });
  expect([visible(folder), visible(dirname(folder))]).toEqual([[], ['models']]);
});

test('uses the proxy, and gives the token to the hub alone', async () => {
  const hub = await oneFileHub();
  const tunnels = [];
  const proxy = await listen(() => {});
  proxy.server.on('connect', ({ url }, client) => {
    tunnels.push(url);
    const upstream = connect(Number(url.split(':')[1]), '127.0.0.1', () =>
      client.write('HTTP/1.1 200 OK\r\n\r\n'),
    );
    upstream
      .on('error', () => {})
      .pipe(client.on('error', () => {}))
      .pipe(upstream);
  });
  for (const [name, value] of Object.entries({ http_proxy: proxy.url, no_proxy: '', HF_TOKEN: 'secret' }))
    setEnvironment(name, value);
  await openStore().store.add('acme/chat');
  expect(tunnels).toContain(`127.0.0.1:${hub.port}`);
  expect([hub.requests[0].token, hub.downloads[0].token]).toEqual(['Bearer secret', undefined]);
});

test('the mirror in the settings is used, and is not given the token', async () => {
  const hub = await oneFileHub();
  setEnvironment('HF_ENDPOINT', '');
  setEnvironment('HF_TOKEN', 'secret');
  await openStore(undefined, () => `http://127.0.0.1:${hub.port}/`).store.add('acme/chat');
  expect(new Set(hub.requests.map(({ token }) => token))).toEqual(new Set([undefined]));
});

test('follows a listing over its pages, and waits as long as a rate limit says', async () => {
  const times = [];
  const file = (path) => JSON.stringify([{ type: 'file', path, size: 1, oid: '0' }]);
  const { url } = await listen((request, response) => {
    if (times.push(performance.now()) === 1) response.writeHead(429, { ratelimit: '"api";r=0;t=1' }).end();
    else if (request.url.endsWith('?cursor=2')) response.end(file('second'));
    else response.writeHead(200, { link: `<${url}${request.url}?cursor=2>; rel="next"` }).end(file('first'));
  });
  setEnvironment('HF_ENDPOINT', url);
  const files = await new Hub('', new AbortController().signal).list('acme/chat', '.');
  expect(files.map(({ path }) => path)).toEqual(['first', 'second']);
  expect(times[1] - times[0]).toBeGreaterThan(900);
});

test('names that the hub gives write nothing outside the model folder', async () => {
  const checkpoint = llamaCheckpoint({ shards: 2 });
  const index = Buffer.from(JSON.stringify({ weight_map: { a: '../../../outside.safetensors' } }));
  await mockHub({
    'acme/shards': {
      ...checkpoint,
      'model.safetensors.index.json': index,
      '../../../outside.safetensors': index,
    },
    'acme/ready': { '..\\..\\outside.gguf': await gguf() },
  });
  const { store, folder } = openStore();
  await expect(store.add('acme/shards')).rejects.toThrow(/index.json does not fit/);
  expect((await store.add('acme/ready')).path).toBe(join(folder, 'acme--ready.gguf'));
  expect(readdirSync(dirname(folder))).toEqual(['models']);
});
