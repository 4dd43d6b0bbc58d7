import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Events } from '../../src/main/events.ts';
import { openDatabase } from '../../src/main/memory/database.ts';
import { Library } from '../../src/main/memory/library.ts';
import { scratchFolder } from '../support/folders.ts';

const ONE = 'CREATE TABLE one (value TEXT)';
const NEW_MEETING = { startedAt: '2027-03-10T09:00:00Z', date: '2027-03-10', state: 'ready' };
const line = (text, speaker = null) => ({ startMs: null, endMs: null, speaker, text });

test('migrations run once, in order, and keep the rows', () => {
  const file = join(scratchFolder(), 'library.sqlite');
  openDatabase(file, [ONE]).exec(`INSERT INTO one VALUES ('kept')`).close();
  const db = openDatabase(file, [ONE, 'ALTER TABLE one ADD COLUMN more DEFAULT 2']);
  expect(db.prepare('SELECT * FROM one').all()).toEqual([{ value: 'kept', more: 2 }]);
  expect(
    ['user_version', 'journal_mode', 'secure_delete'].map((name) => db.pragma(name, { simple: true })),
  ).toEqual([2, 'wal', 1]);
  db.close();
});

test('a migration that fails changes nothing', () => {
  const file = join(scratchFolder(), 'library.sqlite');
  openDatabase(file, [ONE]).close();
  expect(() => openDatabase(file, [ONE, 'DROP TABLE one', 'NOT SQL'])).toThrow('Cannot open the library');
  const db = openDatabase(file, [ONE]);
  expect(db.prepare('SELECT * FROM one').all()).toEqual([]);
  db.close();
});

test('a newer library is refused and left as it is', () => {
  const file = join(scratchFolder(), 'library.sqlite');
  openDatabase(file, [ONE, 'CREATE TABLE two (value)']).close();
  const bytes = readFileSync(file);
  expect(() => openDatabase(file, [ONE])).toThrow(
    /saved by a newer Jiyao \(format 2; this one reads up to 1\)/,
  );
  expect(readFileSync(file).equals(bytes)).toBe(true);
});

test('the id of an erased line is not used again', () => {
  const library = new Library(null, new Events());
  const add = () => library.segments.add(library.meetings.create(NEW_MEETING).id, [line('Hello.')])[0].id;
  const first = add();
  library.meetings.erase(library.meetings.list()[0].id);
  expect(add()).toBeGreaterThan(first);
});

test('the program does not overwrite a title that the user wrote, until the user clears it', () => {
  const { meetings } = new Library(null, new Events());
  const { id } = meetings.create(NEW_MEETING);
  meetings.edit(id, { title: 'Mine' });
  expect(meetings.update(id, { title: 'Generated', summary: 'New' })).toMatchObject({
    title: 'Mine',
    summary: 'New',
  });
  meetings.edit(id, { title: '' });
  expect(meetings.update(id, { title: 'Generated' }).title).toBe('Generated');
});
