import { copyFileSync, existsSync, readdirSync, renameSync, truncateSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { dailyBackup } from '../../src/main/memory/files.ts';
import { loadWhisper, play } from '../support/assistant.ts';
import { seconds, writeWav } from '../support/audio.ts';
import { expectFinished, expectTrueCoverage } from './checks.ts';
import { spawnStandIns } from './hearing.ts';
import { freshPlaces, open } from './open.ts';
import { TONE_LINES, hearTones, tones } from './tones.ts';

beforeAll(loadWhisper);

/** `meddle(child, request)` stands in the way of what is sent to one kind of worker. */
const meddling = (name, meddle) => (entry, listeners) => {
  const child = spawnStandIns(entry, listeners);
  return entry.includes(`${name}-worker`) ? { ...child, send: (request) => meddle(child, request) } : child;
};

test('an engine that hangs on its third utterance is noticed and replaced, and the transcript catches up', async () => {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  onTestFinished(() => void vi.useRealTimers());
  const hung = Promise.withResolvers();
  let stuck;
  const spawn = meddling('speech', (child, request) => {
    const heard = request.input ? hearTones(request.input.request.samples) : [];
    if (heard.some(({ text }) => text.includes(TONE_LINES[2].phrase))) stuck ??= child;
    if (child === stuck) hung.resolve();
    else child.send(request);
  });
  const assistant = open(await freshPlaces(), spawn);
  const { meetingId, ready } = assistant.record({ wantsPartials: false });
  await play(assistant, seconds(tones(), 0, 25));
  await hung.promise;
  expect(assistant.recorder.status().lagMs).toBeGreaterThan(5000);

  vi.advanceTimersByTime(5 * 60_000);
  await vi.waitFor(() => expect(assistant.recorder.status().lagMs).toBe(0), 30_000);
  assistant.recorder.stopNow();
  await ready;
  expectFinished(assistant.library.meeting(meetingId), TONE_LINES, 25_000);
});

test('with an engine that always crashes, the recording goes on, the user is told, and the next start fills in', async () => {
  const places = await freshPlaces();
  const crash = vi.fn((child) => child.kill());
  const broken = open(places, meddling('speech', crash));
  const told = [];
  broken.events.on('notice', ({ message }) => told.push(message));
  const { meetingId, ready } = broken.record();
  await vi.waitFor(() => expect(told.join()).toMatch(/keeps crashing.*The recording goes on/), 30_000);
  await play(broken, seconds(tones(), 0, 10));
  broken.recorder.stopNow();
  await expect(ready).rejects.toMatchObject({ code: 'worker-unavailable' });
  expect(crash).toHaveBeenCalledTimes(4);
  expect(broken.library.meeting(meetingId)).toMatchObject({
    state: 'unprocessed',
    durationMs: 10_000,
    transcribedMs: 0,
  });

  const mended = open(places);
  mended.resume();
  await mended.queue.idle();
  expectFinished(mended.library.meeting(meetingId), TONE_LINES, 10_000);
});

test('a model file that is cut short is named, and the meeting waits for a whole one in the folder', async () => {
  const places = await freshPlaces();
  const [model, whole] = [
    join(places.modelFolder, readdirSync(places.modelFolder)[0]),
    join(places.folder, 'whole'),
  ];
  renameSync(model, whole);
  copyFileSync(whole, model);
  truncateSync(model, 2_000_000);
  const first = open(places);
  const { meetingId, ready } = first.record();
  await play(first, seconds(tones(), 0, 7));
  first.recorder.stopNow();
  await expect(ready).rejects.toThrow(`${model} is cut short`);

  renameSync(whole, model);
  expectFinished((await restarted(places)).library.meeting(meetingId), TONE_LINES, 7000);
});

/** An import that the program's end interrupts after its first lines. */
async function interruptedImport(places) {
  const file = writeWav(join(places.folder, 'meeting.wav'), tones());
  const first = open(places);
  const [{ meetingId, ready }] = await first.startImport(file, { threads: 1 });
  first.events.on('meeting.changed', ({ transcribedMs }) => transcribedMs > 0 && void first.close());
  await expect(ready).rejects.toMatchObject({ code: 'postponed' });
  await first.close();
  return { file, meetingId };
}

async function restarted(places) {
  const next = open(places);
  next.resume();
  await next.queue.idle();
  return next;
}

test('an import whose file is away keeps what the user typed, and goes on when the file is back', async () => {
  const places = await freshPlaces();
  const { file, meetingId } = await interruptedImport(places);
  open(places).library.meetings.edit(meetingId, { userNotes: 'Call the bank' });
  renameSync(file, `${file}.away`);
  const without = await restarted(places);
  expect([without.notices, without.library.meetings.get(meetingId).state]).toEqual([
    ['bad-recording'],
    'unprocessed',
  ]);
  expectTrueCoverage(without.library.meeting(meetingId), TONE_LINES);

  renameSync(`${file}.away`, file);
  const meeting = (await restarted(places)).library.meeting(meetingId);
  expectFinished(meeting, TONE_LINES, tones().length / 16);
  expect([meeting.userNotes, readdirSync(join(places.home, 'audio', meetingId))]).toEqual([
    'Call the bank',
    ['mix.opus'],
  ]);
});

test('an import does not go on in a file that has changed', async () => {
  const places = await freshPlaces();
  utimesSync((await interruptedImport(places)).file, 0, 0);
  const next = await restarted(places);
  expect([next.notices, next.library.meetings.list()]).toEqual([['bad-recording'], []]);
});

test('notes whose rewriting is cancelled do not pass for finished, and can be completed', async () => {
  const assistant = open(await freshPlaces());
  const { meetingId, ready } = assistant.record({ recordOnly: true });
  await play(assistant, seconds(tones(), 0, 22));
  assistant.recorder.stopNow();
  await ready;
  await assistant.queue.idle();

  assistant.events.once('item.changed', () => void assistant.queue.cancel(meetingId));
  await expect(assistant.redo(meetingId, 'notes')).rejects.toMatchObject({ code: 'cancelled' });
  expect(assistant.library.meetings.get(meetingId).state).toBe('unprocessed');
  await assistant.queue.idle();
  await assistant.redo(meetingId, 'complete');
  expectFinished(assistant.library.meeting(meetingId), TONE_LINES, 22_000);
});

test('a backup whose worker is lost is made by the next, and the user is not troubled', async () => {
  let isFirst = true;
  const spawn = meddling('upkeep', (child, request) => {
    if (isFirst) child.kill();
    else child.send(request);
    isFirst = false;
  });
  const places = await freshPlaces();
  const assistant = open(places, spawn);
  assistant.library.meetings.create({
    startedAt: new Date().toISOString(),
    date: '2027-03-10',
    state: 'ready',
  });
  assistant.upkeep.start();
  await vi.waitFor(() => expect(existsSync(dailyBackup(places.home))).toBe(true), 30_000);
  expect([isFirst, assistant.notices]).toEqual([false, []]);
});
