import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import os from 'node:os';
import { join } from 'node:path';
import { beforeAll, beforeEach, expect, test, vi } from 'vitest';
import { MAX_MEETING_MS } from '../../src/shared/limits.ts';
import { loadWhisper } from '../support/assistant.ts';
import { quiet } from '../support/audio.ts';
import { freshPlaces, open } from './open.ts';

const HOUR = 3_600_000;
let uptimeMs;

beforeAll(loadWhisper);
beforeEach(() => {
  uptimeMs = HOUR;
  const uptime = vi.spyOn(os, 'uptime').mockImplementation(() => uptimeMs / 1000);
  vi.useFakeTimers({ toFake: ['Date'] });
  return () => (uptime.mockRestore(), vi.useRealTimers());
});

const setClock = (byMs) => vi.setSystemTime(Date.now() + byMs);
const pass = (ms) => ((uptimeMs += ms), setClock(ms));

/** A recording, and a page that feeds it. */
async function recording() {
  const assistant = open(await freshPlaces());
  const { recorder, library, queue } = assistant;
  const { meetingId, take, ready } = assistant.record({ recordOnly: true });
  queue.watch(ready);
  const send = (stamp) =>
    recorder.append(quiet(0.1), null, { capturedAt: Date.now(), isFirst: false, ...stamp });
  function capture(ms, { isFirst = false } = {}) {
    for (let at = 0; at < ms; at += 100) {
      pass(100);
      send({ isFirst: isFirst && at === 0 });
    }
  }
  capture(2000, { isFirst: true });
  return {
    assistant,
    recorder,
    meetingId,
    take,
    send,
    capture,
    gaps: () => library.meetings.get(meetingId).gaps,
  };
}

test('the time that a crashed page or a stalled device misses is marked', async () => {
  const { capture, gaps } = await recording();
  pass(400);
  capture(1000, { isFirst: true });
  pass(7000);
  capture(1000);
  expect(gaps()).toEqual([
    { atMs: 2000, lostMs: 400 },
    { atMs: 3000, lostMs: 7000 },
  ]);
});

test('a pause, audio that only arrives late, and a clock that is set are no gaps', async () => {
  const { recorder, capture, send, gaps } = await recording();
  recorder.pause(true);
  pass(HOUR);
  recorder.pause(false);
  capture(1000);
  pass(5000);
  for (let agoMs = 4900; agoMs >= 0; agoMs -= 100) send({ capturedAt: Date.now() - agoMs });
  for (const byMs of [3 * HOUR, -30 * HOUR]) {
    setClock(byMs);
    capture(1000);
  }
  expect([gaps(), recorder.status()]).toMatchObject([[], { state: 'recording', elapsedMs: 10_000 }]);
});

test.each(['announced', 'unannounced'])(
  'after an %s sleep the recording is paused, and resuming marks the gap',
  async (how) => {
    const { recorder, capture, gaps } = await recording();
    if (how === 'announced') recorder.interrupt();
    pass(2 * HOUR);
    capture(100);
    expect(recorder.status()).toMatchObject({ state: 'paused', elapsedMs: 2000 });
    pass(5000);
    recorder.pause(false);
    capture(1000);
    expect(gaps()).toEqual([{ atMs: 2000, lostMs: expect.closeTo(2 * HOUR + 5000, -3) }]);
    expect(recorder.status()).toMatchObject({ state: 'recording', elapsedMs: 3000 });
  },
);

test('a clock that is set neither cuts the undo short nor keeps audio that should go', async () => {
  const { assistant, recorder, meetingId } = await recording();
  const { housekeeper, library, settings, queue } = assistant;
  settings.update({ audioRetentionDays: 0 });
  setClock(-30 * HOUR);
  recorder.stopNow();
  await queue.idle();
  await housekeeper.deleteWithUndo(meetingId);
  setClock(60 * HOUR);
  housekeeper.recover(() => true);
  housekeeper.restore(meetingId);
  expect(library.meetings.get(meetingId)).toMatchObject({
    state: 'ready',
    durationMs: 2000,
    hasAudio: false,
  });
});

test('a recording stops at its longest length, and says so', async () => {
  const { assistant, recorder, take, capture } = await recording();
  const { get } = Object.getOwnPropertyDescriptor(Object.getPrototypeOf(take), 'length');
  vi.spyOn(take, 'length', 'get').mockImplementation(() => get.call(take) + (MAX_MEETING_MS - 4000) * 16);
  capture(1900);
  expect(recorder.status().state).toBe('recording');
  capture(100);
  expect([recorder.status().state, assistant.notices]).toEqual(['idle', ['recording-limit']]);
});

test('a settings file that breaks in a meeting is reported once, and the recording goes on', async () => {
  const { assistant, recorder, capture } = await recording();
  writeFileSync(join(assistant.home, 'settings.json'), '{ "theme": ');
  capture(3000);
  expect([recorder.status().elapsedMs, assistant.notices]).toEqual([5000, ['bad-settings']]);
  expect(() => assistant.settings.update({ theme: 'dark' })).toThrow(/Correct or remove/);
});

const ZONES = ['Etc/GMT+12', 'Pacific/Kiritimati'].map((zone) => `/usr/share/zoneinfo/${zone}`);
const canChangeZone = ZONES.every(existsSync) && spawnSync('unshare', ['-Urm', 'true']).status === 0;

test.skipIf(!canChangeZone)('after a change of time zone, a new meeting gets the local day', async () => {
  const traveller = `
    import { rmSync, symlinkSync } from 'node:fs';
    const { createAssistant } = await import(${JSON.stringify(new URL('../../src/main/assistant.ts', import.meta.url))});
    const assistant = createAssistant(${JSON.stringify(await freshPlaces())});
    for (const zone of ${JSON.stringify(ZONES)}) {
      rmSync('/etc/localtime', { force: true });
      symlinkSync(zone, '/etc/localtime');
      const { meetingId, ready } = assistant.record({ recordOnly: true }, 'next');
      ready.catch(() => {});
      console.log(JSON.stringify(assistant.library.meetings.get(meetingId)));
    }
    await assistant.close();`;
  // In a namespace of its own, with an empty /etc, so that the computer's zone stays as it is.
  const shell = 'mount -t tmpfs none /etc && exec env -u TZ "$0" --input-type=module -e "$1"';
  const output = execFileSync('unshare', ['-Urm', 'sh', '-c', shell, process.execPath, traveller], {
    encoding: 'utf8',
  });
  const meetings = output
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(meetings.map(({ date }) => date)).toEqual(
    [-12, 14].map((hours, at) =>
      new Date(Date.parse(meetings[at].startedAt) + hours * HOUR).toISOString().slice(0, 10),
    ),
  );
});
