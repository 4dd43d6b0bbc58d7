import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect } from 'vitest';
import { backupsIn } from '../../src/main/memory/backups.ts';
import { energy } from '../../src/main/speech/pcm.ts';
import { countOf } from '../support/assistant.ts';
import { read } from '../support/audio.ts';

const itemsOn = ({ items }, phrase) => items.filter(({ text }) => text.toLowerCase().includes(phrase)).length;

export function expectSoundDatabases({ library, home }) {
  expect(library.db.pragma('integrity_check', { simple: true })).toBe('ok');
  expect(library.db.pragma('foreign_key_check')).toEqual([]);
  for (const file of backupsIn(home)) {
    const backup = new Sqlite(file, { readonly: true });
    expect(backup.pragma('integrity_check', { simple: true }), file).toBe('ok');
    backup.close();
  }
}

/** What the meeting says is transcribed and noted is there, and nothing is there twice. */
export function expectTrueCoverage(meeting, lines) {
  for (const { phrase, noted, startMs, endMs } of lines) {
    const [said, items] = [countOf(meeting, phrase), itemsOn(meeting, phrase)];
    if (endMs <= meeting.transcribedMs) expect(said, `lines on "${phrase}"`).toBe(1);
    else
      expect(said, `lines on "${phrase}"`).toBeLessThanOrEqual(
        startMs < (meeting.durationMs ?? Infinity) ? 1 : 0,
      );
    if (noted && endMs <= meeting.notedMs) expect(items, `items on "${phrase}"`).toBe(1);
    else expect(items, `items on "${phrase}"`).toBeLessThanOrEqual(1);
  }
  if (meeting.state !== 'ready') return;
  expect(meeting.transcribedMs, 'transcribed').toBeGreaterThanOrEqual(meeting.durationMs ?? 0);
  expect(meeting.notedMs, 'noted').toBeGreaterThanOrEqual(meeting.transcribedMs);
}

export function expectFinished(meeting, lines, durationMs) {
  expect(meeting).toMatchObject({ state: 'ready', durationMs });
  expectTrueCoverage(meeting, lines);
}

export function expectEdits(meeting, edits) {
  for (const { userNotes, title, segment, item } of edits) {
    if (userNotes) expect(meeting.userNotes).toContain(userNotes);
    if (title) expect(meeting.title).toBe(title);
    if (segment) expect(meeting.segments).toContainEqual(expect.objectContaining(segment));
    if (item) expect(meeting.items).toContainEqual(expect.objectContaining(item));
  }
}

/** Each kept file is compressed, lasts as long as the meeting, and is loud where its source was. */
export function expectAudio(home, { id, durationMs, hasAudio }, sources) {
  const folder = join(home, 'audio', id);
  const files = readdirSync(folder);
  expect([hasAudio, files.filter((name) => !name.endsWith('.opus'))]).toEqual([true, []]);
  expect(files).not.toEqual([]);
  for (const name of files) {
    const [kept, source] = [read(join(folder, name)), sources[name.replace('.opus', '')]];
    expect(Math.abs(kept.length / 16 - durationMs), `the length of ${name}`).toBeLessThan(300);
    const loudness = (samples, at) => Math.sqrt(energy(samples.subarray(at, at + 4000)));
    const seconds = Array.from(
      { length: Math.min(kept.length, durationMs * 16) / 4000 },
      (_, at) => at * 4000,
    )
      .filter((at) => Math.abs(loudness(kept, at) - loudness(source, at)) > 300 + loudness(source, at) / 3)
      .map((at) => at / 16_000);
    expect(seconds, `where ${name} differs`).toEqual([]);
  }
}

export function expectOneCopy(folder, { title, userNotes, segments }) {
  const files = existsSync(folder) ? readdirSync(folder) : [];
  expect(files).toEqual([expect.stringMatching(/\.md$/)]);
  const copy = readFileSync(join(folder, files[0]), 'utf8');
  for (const text of [title, userNotes.trim(), ...segments.map((line) => line.text)])
    expect(copy).toContain(text);
}
