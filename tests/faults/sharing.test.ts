import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { countOf, loadWhisper, play } from '../support/assistant.ts';
import { SAMPLE, fromSample, seconds } from '../support/audio.ts';
import { forkChild } from '../../src/main/engines/child.ts';
import { toProblem } from '../../src/shared/errors.ts';
import { expectFinished, expectSoundDatabases } from './checks.ts';
import { freshPlaces, open } from './open.ts';
import { TONE_LINES, tones } from './tones.ts';

const CLI = join(import.meta.dirname, '../../src/main/cli/index.ts');

beforeAll(loadWhisper);

function command({ home, modelFolder }, ...args) {
  const env = { ...process.env, JIYAO_HOME: home, JIYAO_MODELS: modelFolder };
  const child = spawn(process.execPath, [CLI, ...args], { env, stdio: ['pipe', 'ignore', 'ignore'] });
  onTestFinished(() => void child.kill('SIGKILL'));
  return { child, status: once(child, 'close').then(([status]) => status) };
}

test('commands work beside the app, and leave its live recording alone', async () => {
  const places = await freshPlaces();
  const app = open(places);
  app.resume();
  const { meetingId, ready } = app.record();
  const commands = [
    command(places, 'notes', SAMPLE.replace('.opus', '.vtt')),
    command(places, 'redo', meetingId),
  ];
  await play(app, seconds(tones(), 0, 20), { speed: 20 });
  expect(await Promise.all(commands.map(({ status }) => status))).toEqual([0, 1]);
  expect(app.library.meetings.get(meetingId).state).toBe('recording');

  await play(app, seconds(tones(), 20, 25));
  app.recorder.stopNow();
  await ready;
  expectFinished(app.library.meeting(meetingId), TONE_LINES, 25_000);
  expect([app.notices, app.library.meetings.list().map(({ state }) => state)]).toEqual([
    [],
    ['ready', 'ready'],
  ]);
  expectSoundDatabases(app);
});

test('the app leaves a command’s recording alone, even a frozen one, and finishes it once the command dies', async () => {
  const places = await freshPlaces();
  const { child, status } = command(places, 'record', '--input', '-', '--threads', '1');
  child.stdin.write(Buffer.from(fromSample(0, 7).buffer));
  const app = open(places, forkChild);
  const meeting = () => app.library.meeting(app.library.meetings.list()[0].id);
  await vi.waitFor(() => expect(app.audio.rawLength(meeting().id)).toBe(7 * 16_000), 30_000);

  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval', 'Date'] });
  onTestFinished(() => void vi.useRealTimers());
  app.resume();
  child.kill('SIGSTOP');
  vi.advanceTimersByTime(10 * 60_000);
  expect([app.queue.list(), meeting().state, readdirSync(join(places.home, 'leases')).length]).toEqual([
    [],
    'recording',
    2,
  ]);

  child.kill('SIGKILL');
  await status;
  vi.advanceTimersByTime(60_000);
  await app.queue.idle();
  expect([meeting().state, meeting().durationMs, countOf(meeting(), 'checkout page')]).toEqual([
    'ready',
    7000,
    1,
  ]);
});

/** A recording that starts, and takes 7 s, while another program keeps the library's write lock. */
async function recordingUnderLock() {
  const places = await freshPlaces();
  const app = open(places);
  const other = new Sqlite(app.library.db.name).exec('BEGIN IMMEDIATE');
  onTestFinished(() => void other.close());
  const recording = app.record();
  await play(app, seconds(tones(), 0, 7));
  expect([app.recorder.status().elapsedMs, app.library.meetings.list()]).toEqual([7000, []]);
  return { ...recording, places, app, unlock: () => other.close() };
}

test.each(['goes on', 'has ended'])(
  'a recording needs no lock, and is listed when the library is free and it %s',
  async (by) => {
    const { places, app, meetingId, ready, unlock } = await recordingUnderLock();
    if (by === 'has ended') app.recorder.stopNow();
    unlock();
    expect(open(places).housekeeper.recover(() => true)).toBe(0);
    await vi.waitFor(() => app.library.meetings.get(meetingId), 10_000);
    app.recorder.stopNow();
    await ready;
    expectFinished(app.library.meeting(meetingId), TONE_LINES, 7000);
    expect(app.notices).toEqual([]);
  },
);

test('a recording whose process ends before the library is free is listed by the next start', async () => {
  const { places, app, meetingId, ready, unlock } = await recordingUnderLock();
  app.library.db.pragma('busy_timeout = 0');
  const edit = (async () => app.library.meetings.erase('any'))().catch(toProblem);
  expect(await edit).toMatchObject({ code: 'library-busy' });
  await Promise.all([app.close(), expect(ready).rejects.toThrow('next start')]);
  unlock();
  const next = open(places);
  next.resume();
  await next.queue.idle();
  expectFinished(next.library.meeting(meetingId), TONE_LINES, 7000);
});
