import { existsSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test, vi } from 'vitest';
import { countOf, loadWhisper, scratchPlaces } from '../support/assistant.ts';
import { SAMPLE, fromSample, join16, writeWav } from '../support/audio.ts';
import { jiyao, jsonLines, launch, listed } from './run.ts';

beforeAll(loadWhisper);

const BUILT_IN = ['--notes-model', 'none'];
const bytesOf = (samples) => Buffer.from(samples.buffer);

test('the sample becomes notes, which can be listed, exported and deleted', async () => {
  const places = scratchPlaces();
  const { status, stdout } = await jiyao(
    places,
    'notes',
    SAMPLE,
    '--date',
    '2027-03-10',
    '--format',
    'json',
    ...BUILT_IN,
  );
  const [meeting] = jsonLines(stdout);
  expect([status, meeting.language, Math.round(meeting.durationMs / 1000)]).toEqual([0, 'en', 79]);
  expect(new Set(meeting.items.map(({ kind }) => kind))).toEqual(
    new Set(['requirement', 'decision', 'todo', 'risk', 'question']),
  );
  const todo = meeting.items.find(({ text }) => /test plan/.test(text));
  expect(todo.due).toBe('2027-03-12');
  expect(meeting.segments.find(({ id }) => id === todo.evidence[0]).text).toMatch(/by Friday/);

  expect(await listed(places)).toMatchObject([{ id: meeting.id, title: meeting.title, hasAudio: true }]);
  expect((await jiyao(places, 'export', meeting.id)).stdout).toMatch(
    /- \[ \] .*test plan[^]*built-in writer/,
  );
  expect((await jiyao(places, 'delete', meeting.id)).status).toBe(0);
  expect([await listed(places), readdirSync(join(places.home, 'audio'))]).toEqual([[], []]);
});

test('transcribe stores nothing', async () => {
  const places = scratchPlaces();
  writeWav(join(places.folder, '会议.WAV'), fromSample(0, 7));
  expect(await jiyao(places, 'transcribe', '会议.WAV')).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/checkout page/),
  });
  expect(existsSync(places.home)).toBe(false);
});

test('each bad file gets one line, stores nothing, and does not stop a good one', async () => {
  const places = scratchPlaces();
  const path = (name) => join(places.folder, name);
  writeFileSync(path('empty.mp3'), '');
  writeFileSync(path('letter.m4a'), 'Dear reader, this is no audio.\n'.repeat(100));
  writeFileSync(path('playlist.wav'), `ffconcat version 1.0\nfile whole.wav\n`);
  writeFileSync(
    path('half.wav'),
    readFileSync(writeWav(path('whole.wav'), fromSample(0, 7))).subarray(0, 100_000),
  );
  const bad = ['missing.flac', 'empty.mp3', 'letter.m4a', 'playlist.wav', 'half.wav'];

  const { status, stdout, stderr } = await jiyao(places, 'notes', ...bad, ...BUILT_IN);
  expect([status, stdout]).toEqual([1, '']);
  expect(stderr.trimEnd().split('\n')).toEqual([
    'jiyao: missing.flac does not exist.',
    'jiyao: empty.mp3 is empty.',
    'jiyao: letter.m4a is not a recording, or it is damaged or cut short.',
    'jiyao: playlist.wav is not a recording, or it is damaged or cut short.',
    'jiyao: half.wav is cut short: it holds 44% of its audio.',
  ]);
  expect(await listed(places)).toEqual([]);
  expect((await jiyao(places, 'notes', 'empty.mp3', 'whole.wav', ...BUILT_IN)).status).toBe(1);
  expect(await listed(places)).toHaveLength(1);
});

test.each([
  [['notes']],
  [['notes', 'a.wav', '--date', '2027-02-30']],
  [['transcribe', 'a.wav', '--language', 'xx']],
  [['record', '--input', 'call.wav']],
  [['frobnicate']],
])('wrong usage exits with 2: %j', async (args) =>
  expect(await jiyao(scratchPlaces(), ...args)).toMatchObject({ status: 2, stdout: '' }),
);

test('doctor names the speech code path, and a damaged model', async () => {
  const places = scratchPlaces();
  writeFileSync(join(places.modelFolder, 'cut.gguf'), 'GGUF');
  const { status, stdout } = await jiyao(places, 'doctor');
  expect(stdout).toMatch(/whisper\.cpp: .*(AVX|NEON|SSE3)/);
  expect(stdout).toMatch(/PROBLEM: .*cut\.gguf/);
  expect(status).toBe(1);
});

describe('record', () => {
  async function startRecording(places) {
    const running = launch(places, 'record', '--input', '-', '--format', 'json', ...BUILT_IN);
    const waitFor = (text) => vi.waitFor(() => expect(running.output.stdout).toContain(text), 40_000);
    await waitFor('"ready"');
    return { ...running, waitFor };
  }

  test('prints events as they happen, and the meeting after Ctrl+C', async () => {
    const { child, done, waitFor } = await startRecording(scratchPlaces());
    const audio = bytesOf(fromSample(7, 14));
    // An odd number of bytes splits a sample between two reads.
    child.stdin.write(audio.subarray(0, 45_001));
    await waitFor('"partial"');
    child.stdin.write(audio.subarray(45_001));
    await waitFor('Friday');
    child.kill('SIGINT');

    const { status, stdout } = await done;
    const events = jsonLines(stdout);
    expect([status, events[0].type, events.at(-1).type, events.at(-1).durationMs]).toEqual([
      0,
      'ready',
      'meeting',
      7000,
    ]);
    expect(events.filter(({ type }) => type === 'segment').map(({ text }) => text)).toEqual(
      events.at(-1).segments.map(({ text }) => text),
    );
    expect(events.find(({ type }) => type === 'item')).toMatchObject({
      kind: 'todo',
      id: events.at(-1).items[0].id,
    });
  });

  test('a live recording is left alone by other commands, and finished by the next one after a kill', async () => {
    const places = scratchPlaces();
    const { child, done, waitFor } = await startRecording(places);
    child.stdin.write(bytesOf(fromSample(0, 12)));
    await waitFor('"segment"');
    const [{ id, state }] = await listed(places);
    expect([state, (await jiyao(places, 'delete', id)).status]).toEqual(['recording', 1]);

    child.kill('SIGKILL');
    await done;
    expect(await listed(places)).toMatchObject([{ id, state: 'unprocessed' }]);
    await jiyao(places, 'notes', SAMPLE.replace('.opus', '.vtt'), ...BUILT_IN);
    const [meeting] = jsonLines((await jiyao(places, 'export', id, '--format', 'json')).stdout);
    expect([
      meeting.state,
      meeting.durationMs,
      countOf(meeting, 'checkout page'),
      countOf(meeting, 'test plan'),
    ]).toEqual(['ready', 12_000, 1, 1]);
  });

  test('no audio at all is an error, and leaves no meeting', async () => {
    const places = scratchPlaces();
    expect((await jiyao(places, 'record', '--input', '-', ...BUILT_IN)).status).toBe(1);
    expect(await listed(places)).toEqual([]);
  });
});

test('an interrupted import resumes when the file is given again, with no line lost or doubled', async () => {
  const places = scratchPlaces();
  const args = [
    'notes',
    writeWav(join(places.folder, 'long.wav'), join16(...Array(3).fill(fromSample(0, 79)))),
    '--format',
    'json',
    ...BUILT_IN,
  ];
  const { child, done } = launch(places, ...args, '--threads', '1');
  await vi.waitFor(async () => expect((await listed(places))[0].transcribedMs).toBeGreaterThan(0), 40_000);
  child.kill('SIGKILL');
  await done;
  const [interrupted] = await listed(places);
  expect(interrupted.transcribedMs).toBeLessThan(200_000);

  const [meeting] = jsonLines((await jiyao(places, ...args)).stdout);
  expect([meeting.id, meeting.durationMs]).toEqual([interrupted.id, 237_000]);
  expect(
    ['checkout page', 'password', 'holiday traffic', 'gift cards'].map((phrase) => countOf(meeting, phrase)),
  ).toEqual([3, 3, 3, 3]);
});
