import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, rmdirSync, rmSync, statfsSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { OpusWriter } from '../../src/main/engines/media-encoder.ts';
import { loadWhisper, play } from '../support/assistant.ts';
import { noise, seconds } from '../support/audio.ts';
import { expectAudio, expectFinished, expectSoundDatabases } from './checks.ts';
import { freshPlaces, open } from './open.ts';
import { TONE_LINES, tones } from './tones.ts';

const MB = 1 << 20;
const canMount =
  process.getuid?.() === 0 &&
  spawnSync('unshare', ['-m', 'mount', '-t', 'tmpfs', 'none', tmpdir()]).status === 0;

beforeAll(loadWhisper);

/** A real file system of 64 MB. */
function smallDisk() {
  const folder = mkdtempSync(join(tmpdir(), 'jiyao-disk-'));
  execFileSync('mount', ['-t', 'tmpfs', '-o', 'size=64m', 'none', folder]);
  onTestFinished(() => {
    execFileSync('umount', ['--lazy', folder]);
    rmdirSync(folder);
  });
  const filler = join(folder, 'filler');
  return {
    folder,
    home: join(folder, 'data'),
    clear: () => rmSync(filler),
    leave(bytes) {
      const { bavail, bsize } = statfsSync(folder);
      writeFileSync(filler, Buffer.alloc(bavail * bsize - bytes), { flag: 'a' });
    },
    remount: (mode) => execFileSync('mount', ['-o', `remount,${mode}`, folder]),
  };
}

describe.skipIf(!canMount)('on a small disk', () => {
  test('a recording warns early, stops while the library still has room, and is finished', async () => {
    const disk = smallDisk();
    const assistant = open(await freshPlaces({ home: disk.home }));
    const { meetingId, take, ready } = assistant.record();
    await play(assistant, seconds(tones(), 0, 3));
    expect(assistant.notices).toEqual(['disk-low']);
    disk.leave(16.25 * MB);
    await play(assistant, seconds(tones(), 3, 40));
    expect([assistant.notices, assistant.recorder.status().state]).toEqual([
      ['disk-low', 'disk-low', 'disk-failed'],
      'idle',
    ]);
    expect(() => assistant.record()).toThrow(/is full/);

    await ready;
    await assistant.queue.idle();
    expect(take.length / 16).toBe(12_000);
    expectFinished(assistant.library.meeting(meetingId), TONE_LINES, 12_000);
    expect(assistant.library.meetings.list()).toHaveLength(1);
  });

  test('when another program takes the last byte, what exists is kept, and is finished once there is room', async () => {
    const disk = smallDisk();
    const assistant = open(await freshPlaces({ home: disk.home }));
    const { meetingId, ready } = assistant.record();
    await play(assistant, seconds(tones(), 0, 10));
    disk.leave(0);
    await play(assistant, seconds(tones(), 10, 20));
    expect([assistant.notices.includes('disk-failed'), assistant.recorder.status().state]).toEqual([
      true,
      'idle',
    ]);
    await expect(ready).rejects.toThrow(/full/);
    await assistant.queue.idle();

    disk.clear();
    assistant.housekeeper.recover(({ task }) => task.work === 'complete');
    await assistant.queue.idle();
    const meeting = assistant.library.meeting(meetingId);
    // The last write filled its block.
    expectFinished(meeting, TONE_LINES, 10_112);
    expectAudio(disk.home, meeting, { mic: tones() });
    expectSoundDatabases(assistant);
  });

  test('a compressed file that lacks only its last bytes is not taken for whole', () => {
    const disk = smallDisk();
    const writer = new OpusWriter(join(disk.folder, 'audio.opus'));
    writer.write(noise(5.9, 3000));
    disk.leave(0);
    expect(() => writer.write(null)).toThrow('could not be compressed');
  });

  test('audio that cannot be compressed stays raw, and the next start compresses it', async () => {
    const disk = smallDisk();
    const places = await freshPlaces({ home: disk.home });
    const first = open(places);
    const { meetingId } = first.record({ recordOnly: true });
    await play(first, seconds(tones(), 0, 10));
    first.events.on('jobs.changed', ([job]) => job?.stage === 'compressing' && disk.leave(0));
    first.recorder.stopNow();
    await first.queue.idle();
    expect([first.notices.length > 1, readdirSync(join(disk.home, 'audio', meetingId))]).toEqual([
      true,
      ['mic.pcm'],
    ]);
    await first.close();

    disk.clear();
    const next = open(places);
    next.resume();
    await next.queue.idle();
    expectAudio(disk.home, next.library.meeting(meetingId), { mic: tones() });
  });

  test('a read-only disk refuses a recording in one line, and its library is not taken for damaged', async () => {
    const disk = smallDisk();
    const places = await freshPlaces({ home: disk.home });
    const first = open(places);
    const { id } = first.library.meetings.create({
      date: '2027-03-10',
      startedAt: '2027-03-10T09:00:00Z',
      state: 'ready',
    });
    await first.close();

    disk.remount('ro');
    const second = open(places);
    expect(() => second.record()).toThrow(/^[^\n]*read-only[^\n]*$/);
    second.resume();
    await second.close();
    disk.remount('rw');
    expect([open(places).library.meetings.get(id).id, existsSync(join(disk.home, 'damaged'))]).toEqual([
      id,
      false,
    ]);
  });
});
