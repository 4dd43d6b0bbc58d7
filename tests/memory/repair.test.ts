import {
  existsSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test, vi } from 'vitest';
import { createCommands } from '../../src/main/commands/index.ts';
import { Events } from '../../src/main/events.ts';
import { backUp } from '../../src/main/memory/backups.ts';
import { healthOf, markDamaged } from '../../src/main/memory/damage.ts';
import { using } from '../../src/main/memory/database.ts';
import { lockAlone } from '../../src/main/memory/file-lock.ts';
import { backupLock, createPrivately, dailyBackup, libraryFile } from '../../src/main/memory/files.ts';
import { Library } from '../../src/main/memory/library.ts';
import { examine } from '../../src/main/memory/repair.ts';
import { createGateway } from '../../src/main/page/gateway.ts';
import { renewBackup } from '../../src/main/upkeep/chores.ts';
import { jiyao } from '../cli/run.ts';
import { loadWhisper, startAssistant, textOf } from '../support/assistant.ts';
import { scratchFolder } from '../support/folders.ts';
import { SAVED_FORMATS, savedLibrary } from './saved.ts';

vi.mock('node:fs', async (original) => {
  const fs = await original();
  return { ...fs, renameSync: vi.fn(fs.renameSync) };
});

const PAGE = 4096;
const NEW_MEETING = { startedAt: '2027-03-10T09:00:00Z', date: '2027-03-10', state: 'ready' };

beforeAll(loadWhisper);

function opened(home, read) {
  const library = new Library(home, new Events());
  try {
    return read(library);
  } finally {
    library.close();
  }
}
const everything = (home) =>
  opened(home, (library) => library.meetings.list().map(({ id }) => library.meeting(id)));

const shown = ({ meetings }) =>
  meetings.map(({ everyItem: _a, edits: _b, exportedFiles: _c, voices: _d, ...meeting }) => meeting);

function overwritePage(home, number) {
  writeFileSync(
    libraryFile(home),
    readFileSync(libraryFile(home)).fill(0xa5, (number - 1) * PAGE, number * PAGE),
  );
}
const leavesOf = (home, table) =>
  using(libraryFile(home), (db) =>
    db
      .prepare(`SELECT pageno FROM dbstat WHERE name = ? AND pagetype = 'leaf' ORDER BY path`)
      .pluck()
      .all(table),
  );

/** One meeting whose lines fill some twenty pages. */
function longMeeting() {
  const home = scratchFolder();
  const lines = Array.from({ length: 1000 }, (_, index) => ({
    startMs: index * 1000,
    endMs: null,
    speaker: 'Ana',
    text: `Line ${index} of a long meeting about the harbour.`,
  }));
  opened(home, ({ meetings, segments }) => segments.add(meetings.create(NEW_MEETING).id, lines));
  return home;
}

test.each(SAVED_FORMATS)(
  'rebuilding a sound library of %s loses nothing, and search still works',
  (format) => {
    const { home, contents } = savedLibrary(format);
    markDamaged(home);
    expect(everything(home)).toMatchObject(shown(contents));
    expect(opened(home, ({ search }) => search.find('passwords', []))).toEqual(contents.found.passwords);
    expect(healthOf(home)).toMatchObject({ isDamaged: false, repairs: [{ salvaged: 5, isWhole: true }] });
  },
);

test('a bad page costs only its own lines, and the damaged file is kept as it was', () => {
  const home = longMeeting();
  overwritePage(home, leavesOf(home, 'segments')[5]);
  const damaged = readFileSync(libraryFile(home));
  examine(home);

  const [{ segments }] = everything(home);
  expect(segments.length).toBeGreaterThan(900);
  expect(segments.length).toBeLessThan(1000);
  expect(segments.at(-1)).toMatchObject({ speaker: 'Ana', startMs: 999_000 });
  const [repair] = healthOf(home).repairs;
  expect(repair).toMatchObject({ salvaged: 1, isWhole: false });
  expect(readFileSync(libraryFile(repair.folder)).equals(damaged)).toBe(true);
});

test('the backup fills the hole, and undoes no later edit or erasure', () => {
  const home = longMeeting();
  backUp(libraryFile(home), dailyBackup(home));
  opened(home, ({ db, meetings, segments }) => {
    segments.edit(meetings.list()[0].id, 1, 'Corrected since the backup.');
    db.exec('DELETE FROM segments WHERE id = 990');
  });
  const before = everything(home);
  overwritePage(home, leavesOf(home, 'segments')[5]);
  examine(home);
  expect(everything(home)).toEqual(before);
});

test('a repair that may not replace the file leaves it its last commits', () => {
  const [source, home] = [longMeeting(), scratchFolder()];
  opened(source, ({ meetings }) => {
    meetings.create(NEW_MEETING);
    for (const ending of ['', '-wal'])
      writeFileSync(libraryFile(home) + ending, readFileSync(libraryFile(source) + ending));
  });
  markDamaged(home);
  const rename = renameSync.getMockImplementation();
  const likeWindows = (from, to) => {
    if (to === libraryFile(home)) throw new Error('EPERM');
    rename(from, to);
  };
  renameSync.withImplementation(likeWindows, () => {
    expect(() => everything(home)).toThrow(/Cannot repair/);
  });
  expect(everything(home)).toHaveLength(2);
  expect(healthOf(home).repairs).toHaveLength(1);
  expect(readdirSync(home).sort()).toEqual(['damaged', 'library.lock', 'library.sqlite']);
});

test('the daily backup is renewed after a day, but never from a damaged library', () => {
  const home = longMeeting();
  const age = () => utimesSync(dailyBackup(home), 0, 0);
  const backedUp = () =>
    using(dailyBackup(home), (db) => db.prepare('SELECT count(*) FROM meetings').pluck().get());
  renewBackup(home);
  opened(home, ({ meetings }) => meetings.create(NEW_MEETING));
  renewBackup(home);
  expect(backedUp()).toBe(1);
  age();
  renewBackup(home);
  expect(backedUp()).toBe(2);

  age();
  overwritePage(home, leavesOf(home, 'segments')[5]);
  expect(() => renewBackup(home)).toThrow(/malformed/);
  expect([backedUp(), readdirSync(join(home, 'backups'))]).toEqual([2, ['daily.sqlite']]);
});

test('a backup that another process is writing is left alone', () => {
  const home = longMeeting();
  const lock = lockAlone(backupLock(home));
  const partial = createPrivately(`${dailyBackup(home)}.theirs.partial`);
  renewBackup(home);
  expect(existsSync(partial)).toBe(true);
  lock.close();
  renewBackup(home);
  expect(readdirSync(join(home, 'backups'))).toEqual(['daily.sqlite']);
});

test('lines whose meeting is lost get a new one, which is private in case it was', () => {
  const home = longMeeting();
  for (const table of ['meetings', 'speakers'].map((name) => leavesOf(home, name)))
    overwritePage(home, table[0]);
  examine(home);
  expect(everything(home)).toMatchObject([{ private: true, segments: { length: 1000 } }]);
});

test.each([
  ['overwritten', (file) => writeFileSync(file, Buffer.alloc(50_000, 0x5a))],
  ['cut in half', (file) => truncateSync(file, 20 * PAGE)],
  ['emptied', (file) => truncateSync(file, 0)],
  ['removed', (file) => rmSync(file)],
])('a library that was %s comes back with the backup, unasked', (_, harm) => {
  const { home } = savedLibrary();
  const before = everything(home);
  backUp(libraryFile(home), dailyBackup(home));
  harm(libraryFile(home));
  expect(everything(home)).toEqual(before);
  expect(healthOf(home).repairs).toHaveLength(1);
});

test('whichever page is destroyed, the repaired library is sound and has every meeting', () => {
  const { home, contents } = savedLibrary();
  everything(home);
  backUp(libraryFile(home), dailyBackup(home));
  const sound = readFileSync(libraryFile(home));
  const tables = [
    'meetings',
    'speakers',
    'segments',
    'items',
    'evidence',
    'search_data',
    'segments_in_order',
  ];
  for (const page of [
    1,
    ...tables.map((name) => leavesOf(home, name)[0]),
    leavesOf(home, 'sqlite_schema')[1],
  ]) {
    writeFileSync(libraryFile(home), sound);
    overwritePage(home, page);
    examine(home);
    expect(everything(home), `page ${page}`).toMatchObject(shown(contents));
    examine(home);
    expect(healthOf(home).isDamaged).toBe(false);
  }
});

test('damage that the page comes upon is repaired at the next start, not under a running app', async () => {
  const places = savedLibrary();
  everything(places.home);
  overwritePage(places.home, leavesOf(places.home, 'evidence')[0]);
  const assistant = startAssistant({ places });
  const events = [];
  const page = createGateway(assistant, createCommands(assistant))({}, (...event) => events.push(event));
  const reply = JSON.parse(await page.dispatch('meetings.get', { meetingId: places.planning.id }));
  expect(reply).toMatchObject({ ok: false, code: 'damaged-library' });
  expect(events).toEqual([['library.changed', { isDamaged: true, repairs: [] }]]);

  expect(await jiyao(places, 'repair')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('in use'),
  });
  await assistant.close();
  expect(everything(places.home)).toHaveLength(5);
});

test('with nothing readable and no backup, the command says so and makes the meeting again from its audio', async () => {
  const places = savedLibrary();
  const { home, memo } = places;
  for (const id of readdirSync(join(home, 'audio')))
    if (id !== memo.id) rmSync(join(home, 'audio', id), { recursive: true });
  writeFileSync(libraryFile(home), 'not a database, '.repeat(1000));

  const { status, stderr } = await jiyao(places, 'repair');
  const [{ folder }] = healthOf(home).repairs;
  expect(stderr).toContain(`The damaged file is kept in ${folder}.`);
  expect(status).toBe(0);
  expect(existsSync(libraryFile(folder))).toBe(true);
  const [meeting] = everything(home);
  expect(meeting).toMatchObject({ id: memo.id, state: 'ready', hasAudio: true });
  expect(meeting.durationMs).toBeCloseTo(memo.durationMs, -3);
  expect(textOf(meeting)).toMatch(/website first/);

  expect((await jiyao(places, 'delete', memo.id)).stderr).toContain('set aside may still hold it');
});
