import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { beforeAll, expect, test, vi } from 'vitest';
import { createCommands } from '../../src/main/commands/index.ts';
import { forkChild } from '../../src/main/engines/child.ts';
import { Track } from '../../src/main/recording/track.ts';
import { countOf, loadWhisper, play, recordAudio, startAssistant, textOf } from '../support/assistant.ts';
import { clip, fromSample, join16, music, quiet, read, seconds, writeWav } from '../support/audio.ts';

beforeAll(loadWhisper);

/** Real workers, with `meddle(child, request, count)` in the way of what is sent to Whisper. */
function meddling(meddle) {
  let count = 0;
  return (entry, listeners) => {
    const child = forkChild(entry, listeners);
    return entry.includes('speech')
      ? { ...child, send: (request) => meddle(child, request, ++count) }
      : child;
  };
}

test('words in the first and the last second are transcribed, and the audio keeps its length', async () => {
  const assistant = startAssistant();
  const audio = join16(clip('yes'), quiet(3), clip('no'));
  const meeting = await recordAudio(assistant, audio);
  await assistant.queue.idle();

  expect(textOf(meeting)).toMatch(/^yes\W+no\W*$/i);
  expect(meeting.durationMs).toBe(Math.round(audio.length / 16));
  const folder = join(assistant.home, 'audio', meeting.id);
  expect(readdirSync(folder)).toEqual(['mic.opus']);
  expect(Math.abs(read(join(folder, 'mic.opus')).length - audio.length)).toBeLessThan(320);
});

test('speech with no pause keeps appearing, and no word is lost or doubled at the cuts', async () => {
  const assistant = startAssistant();
  const breathless = join16(
    ...[
      [17.9, 23.9],
      [42.3, 48.3],
      [49.1, 56.6],
      [66.6, 70.6],
    ].map(([from, to]) => fromSample(from, to)),
  ).filter((_, at, all) =>
    all.subarray(at - (at % 800), at - (at % 800) + 800).some((sample) => Math.abs(sample) > 300),
  );
  const [partials, finalsAt] = [[], []];
  assistant.events.on('segment.partial', ({ text }) => partials.push(text));
  assistant.events.on('segments.changed', () => finalsAt.push(assistant.recorder.status().state));
  const meeting = await recordAudio(assistant, breathless, { speed: 2 });

  expect(partials.length).toBeGreaterThan(1);
  expect(finalsAt).toContain('recording');
  const phrases = [
    'password',
    'creating an account',
    'website first',
    'mobile app',
    'holiday traffic',
    'last year',
    'gift cards',
  ];

  expect(phrases.map((phrase) => countOf(meeting, phrase))).toEqual(phrases.map(() => 1));
  expect(textOf(meeting)).not.toMatch(/\b(\w+)\W+\1\b/i);
});

test('the far side that leaks into the microphone appears once, and an interruption survives', async () => {
  const far = join16(fromSample(42, 57), quiet(1));
  const near = join16(quiet(8), fromSample(17.8, 24.2), quiet(1.6));
  const mic = near.map((sample, at) => sample * 0.7 + (far[at - 640] ?? 0) / 2);
  const meeting = await recordAudio(startAssistant(), mic, { system: far });
  const [mine, theirs] = ['mic', 'system'].map((channel) => ({
    segments: meeting.segments.filter((line) => line.channel === channel),
  }));

  expect(
    ['website first', 'holiday traffic'].map((phrase) => [countOf(mine, phrase), countOf(theirs, phrase)]),
  ).toEqual([
    [0, 1],
    [0, 1],
  ]);
  expect(textOf(mine)).toMatch(/without creating an account/);
});

test('a muted microphone stays silent while the far side speaks', async () => {
  const assistant = startAssistant({ settings: { recordOnly: true } });
  const { meetingId, ready } = assistant.record();
  ready.catch(() => {});
  const far = fromSample(0, 18);
  const echo = far.map((_, at) => (far[at - 640] ?? 0) / 2);
  await play(assistant, seconds(echo, 0, 15), { system: seconds(far, 0, 15) });
  assistant.recorder.mute(true);
  await play(assistant, seconds(echo, 15, 18), { system: seconds(far, 15, 18) });
  const mic = join16(...(await Array.fromAsync(assistant.audio.channels(meetingId)[0].audio)));
  expect([mic.length > 17 * 16_000, seconds(mic, 15.1, 18).some(Boolean)]).toEqual([true, false]);
});

test('a speech worker that dies is replaced, and the transcript is whole', async () => {
  const spawn = meddling((child, request, count) => (count === 3 ? child.kill() : child.send(request)));
  const meeting = await recordAudio(startAssistant({ spawn }), fromSample(0, 17.5), { speed: 4 });
  expect(['checkout page', 'test plan', 'customers'].map((phrase) => countOf(meeting, phrase))).toEqual([
    1, 1, 1,
  ]);
});

test('a slow engine shows as lag and loses nothing', async () => {
  const release = Promise.withResolvers();
  const assistant = startAssistant({
    spawn: meddling((child, request) => release.promise.then(() => child.send(request))),
  });
  const { meetingId, ready } = assistant.record();
  await play(assistant, fromSample(0, 32.5));
  expect(assistant.recorder.status()).toMatchObject({ state: 'recording', elapsedMs: 32_500, lagMs: 22_500 });

  release.resolve();
  await vi.waitFor(() => expect(assistant.recorder.status().lagMs).toBe(0), 30_000);
  assistant.recorder.stopNow();
  await ready;
  expect(textOf(assistant.library.meeting(meetingId))).toMatch(
    /checkout page.*test plan.*password.*much trouble/,
  );
});

test('record-only starts no engine until the end; a pause and a mute keep sound out', async () => {
  const spawn = vi.fn(forkChild);
  const assistant = startAssistant({ spawn, settings: { recordOnly: true } });
  const { meetingId, ready } = assistant.record();
  await play(assistant, fromSample(0, 7));
  assistant.recorder.pause(true);
  await sleep(400);
  await play(assistant, fromSample(7, 13.5));
  assistant.recorder.pause(false);
  assistant.recorder.mute(true);
  await play(assistant, fromSample(48.8, 56.8));
  expect(spawn).not.toHaveBeenCalled();

  await assistant.recorder.stop();
  await ready;
  const meeting = assistant.library.meeting(meetingId);
  expect(meeting.durationMs).toBe(15_000);
  expect(['checkout page', 'test plan', 'holiday'].map((phrase) => countOf(meeting, phrase))).toEqual([
    1, 0, 0,
  ]);
});

test('end-and-start-next gives each meeting its own audio', async () => {
  const assistant = startAssistant();
  const first = assistant.record();
  await play(assistant, fromSample(0, 7));
  const second = assistant.record({}, 'next');
  await play(assistant, fromSample(7, 13.5));
  assistant.recorder.stopNow();
  await Promise.all([first.ready, second.ready]);
  const meetings = [first, second].map(({ meetingId }) => assistant.library.meeting(meetingId));
  expect(
    meetings.map((meeting) => [
      meeting.durationMs,
      countOf(meeting, 'checkout'),
      countOf(meeting, 'test plan'),
    ]),
  ).toEqual([
    [7000, 1, 0],
    [6500, 0, 1],
  ]);
});

test('minutes without speech raise the long-silence prompt until it is answered', async () => {
  const assistant = startAssistant({ settings: { recordOnly: true } });
  assistant.record().ready.catch(() => {});
  await play(assistant, join16(fromSample(0, 7), quiet(290)));
  expect(assistant.recorder.status().longSilence).toBe(false);
  await play(assistant, quiet(20));
  expect(assistant.recorder.status().longSilence).toBe(true);
  assistant.recorder.keepGoing();
  expect(assistant.recorder.status().longSilence).toBe(false);
});

test('a full disk stops the recording, says so, and keeps what was written', async () => {
  const assistant = startAssistant();
  const notices = [];
  assistant.events.on('notice', ({ code }) => notices.push(code));
  const { meetingId, ready } = assistant.record();
  await play(assistant, fromSample(0, 7));
  vi.spyOn(Track.prototype, 'append').mockImplementationOnce(() => {
    throw new Error('ENOSPC: no space left on device');
  });
  await play(assistant, fromSample(7, 13.5));
  await ready;
  expect(notices).toContain('disk-failed');
  expect(assistant.recorder.status().state).toBe('idle');
  expect(assistant.library.meeting(meetingId)).toMatchObject({ state: 'ready', durationMs: 7000 });
});

test('the idle-time pass replaces the transcript, and keeps corrections and evidence', async () => {
  const assistant = startAssistant();
  const before = await recordAudio(assistant, fromSample(0, 24.2));
  await assistant.queue.idle();
  const corrected = { meetingId: before.id, segmentId: before.segments[0].id, text: 'Morning, Szymanski.' };
  await createCommands(assistant)['segments.edit'](corrected);

  expect(assistant.housekeeper.recover(({ task }) => task.work === 'polish')).toBe(1);
  await assistant.queue.idle();
  const after = assistant.library.meeting(before.id);
  expect(after.segments[0]).toMatchObject({ id: corrected.segmentId, text: corrected.text });
  expect(after.segments.at(-1).id).toBeGreaterThan(before.segments.at(-1).id);
  expect([countOf(after, 'morning'), countOf(after, 'test plan')]).toEqual([1, 1]);
  const todo = after.items.find(({ kind }) => kind === 'todo');
  expect(after.segments.find(({ id }) => id === todo.evidence[0]).text).toMatch(/test plan/);
  expect(assistant.library.jobs.list()).toEqual([]);
});

test('damaged audio never replaces a transcript, unasked or asked', async () => {
  const assistant = startAssistant();
  const { id, segments } = await recordAudio(assistant, fromSample(0, 7));
  await assistant.queue.idle();
  writeWav(join(assistant.home, 'audio', id, 'mic.opus'), music(7));

  expect(assistant.housekeeper.recover(({ task }) => task.work === 'polish')).toBe(1);
  await assistant.queue.idle();
  await expect(assistant.redo(id, 'transcript')).rejects.toThrow(/audio lacks most of what was said/);
  expect(assistant.library.meeting(id)).toMatchObject({ segments, state: 'ready' });
});

test('audio plays by ranges while it is recorded and after it is compressed, and goes when retention says so', async () => {
  const assistant = startAssistant();
  const { meetingId, ready } = assistant.record();
  const audio = fromSample(0, 7);
  await play(assistant, audio);
  const part = await assistant.playback(meetingId, 'bytes=40045-40050');
  expect([part.status, part.headers.get('Content-Range')]).toEqual([206, 'bytes 40045-40050/224044']);
  expect(new Uint8Array(await part.arrayBuffer())).toEqual(new Uint8Array(audio.buffer, 40_001, 6));

  assistant.recorder.stopNow();
  await ready;
  await assistant.queue.idle();
  expect(await (await assistant.playback(meetingId, 'bytes=0-3')).text()).toBe('OggS');
  expect((await assistant.playback(meetingId, 'bytes=99999999-')).status).toBe(416);

  assistant.settings.update({ audioRetentionDays: 0 });
  assistant.resume();
  expect((await assistant.playback(meetingId, null)).status).toBe(404);
  expect(assistant.library.meeting(meetingId)).toMatchObject({ hasAudio: false, state: 'ready' });
});
