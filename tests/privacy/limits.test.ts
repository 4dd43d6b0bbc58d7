import { execFile } from 'node:child_process';
import { truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { strToU8, zipSync } from 'fflate';
import { describe, expect, test, vi } from 'vitest';
import { createCommands } from '../../src/main/commands/index.ts';
import { convert } from '../../src/main/models/convert/index.ts';
import { createGateway } from '../../src/main/page/gateway.ts';
import { PACKAGE_ROOT } from '../../src/main/paths.ts';
import * as limits from '../../src/shared/limits.ts';
import { llamaCheckpoint, writeFiles } from '../models/checkpoints.ts';

import { NO_HUB, scratchPlaces, startAssistant } from '../support/assistant.ts';
import { filesIn } from '../support/traces.ts';

const GIGABYTE = 2 ** 30;
const PEAK_MEGABYTES = 500;
/** Of processor time, which a busy machine does not stretch. */
const SECONDS = 5;
const REPORT = `process.on('exit', () => console.log(JSON.stringify(process.resourceUsage())))`;

/** Runs the command with a capped heap, and checks what its refusal cost. */
async function refusal(prepare, ...args) {
  const { folder, home, modelFolder } = scratchPlaces();
  const path = join(folder, args.pop());
  prepare(path);
  const node = ['--max-old-space-size=200', '--import', `data:text/javascript,${encodeURIComponent(REPORT)}`];
  const env = { ...process.env, JIYAO_HOME: home, JIYAO_MODELS: modelFolder, HF_ENDPOINT: NO_HUB };
  const { status, stdout, stderr } = await new Promise((resolve) =>
    execFile(
      process.execPath,
      [...node, join(PACKAGE_ROOT, 'out/main/cli.js'), ...args, path],
      { env, timeout: 50_000 },
      (error, stdout, stderr) => resolve({ status: error?.code, stdout, stderr }),
    ),
  );
  expect({ status, stderr }).toEqual({ status: 1, stderr: expect.stringMatching(/^jiyao: .*\n$/) });
  const { maxRSS, userCPUTime } = JSON.parse(stdout);
  expect(maxRSS / 1024).toBeLessThan(PEAK_MEGABYTES);
  expect(userCPUTime / 1e6).toBeLessThan(SECONDS);
  return stderr;
}

const holding = (content) => (path) => writeFileSync(path, content);
/** The file takes no room on the disk. */
const padded = (start, size) => (path) => (writeFileSync(path, start), truncateSync(path, size));
const uint64 = (value) => Buffer.from(BigUint64Array.of(BigInt(value)).buffer);

/** An archive that says its document is 100 bytes long. */
function understated(content) {
  const archive = Buffer.from(zipSync({ 'word/document.xml': content }, { level: 1 }));
  archive.writeUInt32LE(100, 22);
  archive.writeUInt32LE(100, archive.lastIndexOf('PK\x01\x02') + 24);
  return archive;
}

describe('input beyond a limit is refused in one line, in little time and memory', () => {
  test.each([
    ['a huge transcript', () => padded('Ana: Hi', GIGABYTE), 'a.txt', /32 MB at most/],
    ['endless lines', () => holding('a\n'.repeat(2_000_000)), 'a.txt', /more than 500,000 lines/],
    ['endless objects', () => holding(`[${'{},'.repeat(2_000_000)}{}]`), 'a.json', /more than 500,000 lines/],
    [
      'an archive that lies',
      () => holding(understated(new Uint8Array(40 << 20))),
      'a.docx',
      /unpacks to more/,
    ],
    [
      'endless tags',
      () => holding(zipSync({ 'word/document.xml': strToU8('<w:p/>'.repeat(2_000_000)) })),
      'a.docx',
      /too much formatting/,
    ],
  ])('%s', async (_, content, name, cause) => {
    expect(await refusal(content(), 'transcribe', name)).toMatch(cause);
  });

  test('a huge text to summarize', async () => {
    expect(await refusal(padded('Words', GIGABYTE), 'summarize', 'a.txt')).toMatch(/too long/);
  });

  test('a model file whose header never ends', async () => {
    const header = Buffer.concat([Buffer.from('GGUF\x03\0\0\0'), uint64(1), uint64(2 ** 40)]);
    expect(await refusal(padded(header, 20 * GIGABYTE), 'models', 'add', 'a.gguf')).toMatch(/damaged/);
  });
});

test.each([
  ['model.safetensors', uint64(GIGABYTE), /header of model.safetensors is larger than 16 MB/],
  ['tokenizer.json', '{', /tokenizer.json is larger than 128 MB/],
])('a checkpoint’s oversized %s is refused unread', async (name, start, cause) => {
  const folder = writeFiles(scratchPlaces().folder, llamaCheckpoint());
  padded(start, 4 * GIGABYTE)(join(folder, name));
  await expect(convert(folder, { name: 'test', languages: null }, null)).rejects.toThrow(cause);
});

describe('from a page', () => {
  function connect() {
    const assistant = startAssistant();
    const page = createGateway(assistant, createCommands(assistant))({}, () => {});
    return { assistant, page, send: async (name, input) => JSON.parse(await page.dispatch(name, input)) };
  }

  test('a message that is too large changes nothing', async () => {
    const { assistant, send } = connect();
    const day = { startedAt: '2027-03-10T09:00:00Z', date: '2027-03-10' };
    const { id: meetingId } = assistant.library.meetings.create({
      ...day,
      state: 'ready',
      userNotes: 'Mine',
    });
    const change = { userNotes: 'x'.repeat(limits.MAX_MESSAGE_BYTES) };
    expect(await send('meetings.update', { meetingId, change })).toMatchObject({ code: 'too-large' });
    expect(assistant.library.meetings.get(meetingId).userNotes).toBe('Mine');
  });

  test('an upload is removed when it grows too large, or when its page closes', async () => {
    const { assistant, page, send } = connect();
    const uploads = () => filesIn(join(assistant.home, 'uploads'));
    const chunk = { uploadId: crypto.randomUUID(), bytes: new Uint8Array(10) };
    await send('files.append', chunk);
    truncateSync(uploads()[0], limits.MAX_MEDIA_BYTES);
    expect(await send('files.append', chunk)).toMatchObject({ code: 'too-large' });
    expect(uploads()).toEqual([]);

    await send('files.append', chunk);
    expect(uploads()).toHaveLength(1);
    page.close();
    await expect.poll(uploads).toEqual([]);
  });

  test('an upload that a killed host left is removed by the next', async () => {
    const { assistant, send } = connect();
    await send('files.append', { uploadId: crypto.randomUUID(), bytes: new Uint8Array(10) });
    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 3_600_000 });
    createGateway(assistant, createCommands(assistant))({}, () => {});
    vi.useRealTimers();
    expect(filesIn(join(assistant.home, 'uploads'))).toEqual([]);
  });
});
