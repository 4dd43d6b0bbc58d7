import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type RequestListener, type ServerResponse } from 'node:http';
import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { forkChild } from '../../src/main/engines/child.ts';
import { Events } from '../../src/main/events.ts';
import { convert } from '../../src/main/models/convert/index.ts';
import { ModelStore } from '../../src/main/models/model-store.ts';
import { Workbench } from '../../src/main/models/workbench.ts';
import { scratchFolder } from '../support/folders.ts';
import { writeFiles, type Files } from './checkpoints.ts';

export const LAPTOP = { cores: 2, memoryGb: 8, gpu: false };

export function openStore(folder = join(scratchFolder(), 'models'), mirror = undefined) {
  const events = new Events();
  const [notices, progress] = [[], []];
  events
    .on('notice', ({ message }) => notices.push(message))
    .on('models.progress', (report) => progress.push(report));
  const store = new ModelStore({ folder, spawn: forkChild, events, mirror, computer: LAPTOP });
  onTestFinished(() => store.close());
  return { store, folder, events, notices, progress };
}

/** Converts in this process, and gives the file's path. */
export function converted(files: Files) {
  const folder = writeFiles(scratchFolder(), files);
  return convert(
    folder,
    { name: 'test', languages: null },
    new Workbench(folder, new AbortController().signal, () => {}),
  );
}

export function setEnvironment(name: string, value: string) {
  vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
}

export async function listen(listener: RequestListener) {
  const server = createServer(listener).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return { server, port: server.address().port, url: `http://127.0.0.1:${server.address().port}` };
}

function describeFile([path, bytes]: [string, Buffer]) {
  const oid = createHash('sha1').update(`blob ${bytes.length}\0`).update(bytes).digest('hex');
  const lfs = path.endsWith('.json') ? undefined : { oid: createHash('sha256').update(bytes).digest('hex') };
  return { type: 'file', path, size: bytes.length, oid, lfs };
}

/** A hub on loopback, which HF_ENDPOINT names. It refuses what it lacks, and keeps its files on a second host. */
export async function mockHub(repositories: Record<string, Files>) {
  const hub = {
    port: 0,
    requests: [],
    downloads: [],
    describeFile,
    send: (response: ServerResponse, bytes: Buffer): unknown => response.end(bytes),
    honoursRanges: true,
  };
  const storage = await listen(({ url, headers }, response) => {
    const [, repository, path] = /^\/(.+)\/resolve\/main\/(.+)$/.exec(url);
    const offset = hub.honoursRanges ? Number(/\d+/.exec(headers.range)) : 0;
    const bytes = repositories[repository][decodeURIComponent(path)].subarray(offset);
    hub.downloads.push({ path, offset, token: headers.authorization });
    hub.send(response.writeHead(hub.honoursRanges ? 206 : 200, { 'content-length': bytes.length }), bytes);
  });
  const front = await listen(({ url, headers }, response) => {
    hub.requests.push({ url, token: headers.authorization });
    const files = repositories[/^(?:\/api\/models)?\/([^/]+\/[^/]+)/.exec(url)[1]];
    if (!files) response.writeHead(403).end();
    else if (url.includes('/resolve/')) response.writeHead(302, { location: storage.url + url }).end();
    else
      response.end(JSON.stringify(url.includes('/tree/') ? Object.entries(files).map(hub.describeFile) : {}));
  });
  hub.port = front.port;
  setEnvironment('HF_ENDPOINT', front.url);
  return hub;
}
