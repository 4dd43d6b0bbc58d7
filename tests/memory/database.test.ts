import { readFileSync, readdirSync, statSync } from 'node:fs';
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

test('an erased meeting leaves no text in the files, which only their owner can read', () => {
  const home = scratchFolder();
  const library = new Library(home, new Events());
  const { id } = library.meetings.create({ ...NEW_MEETING, title: 'Acquiring Quuxcorp' });
  const [first] = library.segments.add(id, [line('We offer Quuxcorp nine million.', 'Quuxcorp’s lawyer')]);
  const holding = () =>
    readdirSync(home).filter((name) => /quuxcorp/i.test(readFileSync(join(home, name), 'latin1')));
  expect(holding()).not.toEqual([]);

  library.meetings.erase(id);
  expect(holding()).toEqual([]);
  expect(readdirSync(home).map((name) => statSync(join(home, name)).mode & 0o077)).toEqual([0, 0, 0]);
  const [next] = library.segments.add(library.meetings.create(NEW_MEETING).id, [line('Ids are not reused.')]);
  expect(next.id).toBeGreaterThan(first.id);
  library.close();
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
