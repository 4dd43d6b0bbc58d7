import { readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { probe } from '../../src/main/engines/media-decoder.ts';
import { meetingTime } from '../../src/main/jobs/meeting-time.ts';
import { transcribeFile } from '../../src/main/jobs/transcribe-file.ts';
import { loadWhisper, startAssistant, textOf } from '../support/assistant.ts';
import { clip } from '../support/audio.ts';
import { scratchFolder } from '../support/folders.ts';

beforeAll(loadWhisper);

const FOLDER = join(import.meta.dirname, '../fixtures/recordings');

test('every format gives the same length and the same words', async () => {
  const assistant = startAssistant();
  const names = readdirSync(FOLDER).filter((name) => !['README.md', 'silent.mp4'].includes(name));
  expect(names).toHaveLength(13);
  for (const name of names) {
    const [meeting] = await transcribeFile(assistant, join(FOLDER, name), {}, assistant.signal);
    expect.soft(Math.abs(meeting.durationMs - clip('pauses').length / 16), name).toBeLessThan(200);
    expect
      .soft(textOf(meeting).toLowerCase().replaceAll(/[,.]/g, ''), name)
      .toMatch(/^i think that we should move the release to (the|a) second week of november$/);
  }
});

test.each([
  'mulaw.wav',
  'stereo.mp3',
  'surround.m4a',
  'alac.m4a',
  'lossless.flac',

  'video.mkv',
  'vorbis.ogg',
])('the first half of %s is refused before it is decoded', (name) => {
  const [bytes, half] = [readFileSync(join(FOLDER, name)), join(scratchFolder(), name)];
  writeFileSync(half, bytes.subarray(0, bytes.length / 2));
  expect(() => probe(half)).toThrow(/cut short/);
});

test('a video with no sound says so', () =>
  expect(() => probe(join(FOLDER, 'silent.mp4'))).toThrow('has no sound'));

test.each([
  [{ fileName: 'GMT20270310-090112_Recording.m4a' }, '2027-03-10'],
  [{ fileName: '2027-03-10 sync.vtt' }, '2027-03-10'],
  [{ fileName: '20270310090112.amr' }, '2027-03-10'],
  [{ fileName: '2027-03-10.vtt', date: '2026-12-01' }, '2026-12-01'],
  [{ fileName: 'order 20271399.mp3' }, '2027-06-15'],
  [{ fileName: 'ticket 120270310.mp3' }, '2027-06-15'],
])('the day of %j is %s', (clues, day) => {
  expect(meetingTime({ ...clues, modified: new Date(2027, 5, 15, 12) }).date).toBe(day);
});
