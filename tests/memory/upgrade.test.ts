import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect, onTestFinished, test, vi } from 'vitest';
import { createAssistant } from '../../src/main/assistant.ts';
import { MIGRATIONS } from '../../src/main/memory/migrations/index.ts';
import { read } from '../support/audio.ts';
import { contentsOf } from './library-contents.ts';
import { SAVED_FORMATS, savedLibrary } from './saved.ts';

function open(saved) {
  const assistant = createAssistant(saved);
  onTestFinished(() => assistant.close());
  return assistant;
}

function dump(file) {
  const db = new Sqlite(file);
  const tables = db
    .prepare(`SELECT name FROM sqlite_schema WHERE type = 'table' ORDER BY name`)
    .pluck()
    .all();
  const rows = Object.fromEntries(tables.map((name) => [name, db.prepare(`SELECT * FROM ${name}`).all()]));
  const format = db.pragma('user_version', { simple: true });
  db.close();
  return { format, rows };
}

test('every format since the first release has a saved library', () => {
  expect(SAVED_FORMATS).toEqual(MIGRATIONS.map((_, index) => `format-${index + 1}`).slice(4));
});

test.each(SAVED_FORMATS)('a library saved in %s opens whole', async (format) => {
  const saved = savedLibrary(format, { keepsSettings: true });
  // A conversation lasts a day.
  vi.useFakeTimers({ toFake: ['Date'], now: saved.savedAt });
  onTestFinished(() => void vi.useRealTimers());
  const assistant = open(saved);
  expect(JSON.parse(JSON.stringify(await contentsOf(assistant)))).toMatchObject(saved.contents);
  expect(assistant.library.db.pragma('integrity_check', { simple: true })).toBe('ok');
  expect(assistant.library.db.pragma('foreign_key_check')).toEqual([]);

  for (const { id, durationMs } of [saved.call, saved.memo, saved.waiting]) {
    const file = join(saved.folder, id);
    writeFileSync(file, await (await assistant.playback(id, null)).bytes());
    expect(Math.abs(read(file).length / 16 - durationMs)).toBeLessThan(100);
  }
});

test('an upgrade first keeps the library as it was', () => {
  const saved = savedLibrary('format-5');
  const before = dump(join(saved.home, 'library.sqlite'));
  expect(open(saved).library.db.pragma('user_version', { simple: true })).toBe(MIGRATIONS.length);
  expect(dump(join(saved.home, 'backups', 'format-5.sqlite'))).toEqual(before);
});

test('with no room for the backup, nothing is upgraded', () => {
  const saved = savedLibrary('format-5');
  const bytes = readFileSync(join(saved.home, 'library.sqlite'));
  writeFileSync(join(saved.home, 'backups'), 'in the way');
  expect(() => open(saved).library).toThrow(/^Cannot back up the library before upgrading it: /);
  expect(readFileSync(join(saved.home, 'library.sqlite')).equals(bytes)).toBe(true);
});
