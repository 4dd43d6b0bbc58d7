import { existsSync, readFileSync, rmSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { createCommands } from '../../src/main/commands/index.ts';
import { updateSettings } from '../../src/main/commands/settings.ts';
import { forkChild } from '../../src/main/engines/child.ts';
import { Events } from '../../src/main/events.ts';
import { Library } from '../../src/main/memory/library.ts';
import { backupsIn } from '../../src/main/memory/backups.ts';
import { markDamaged } from '../../src/main/memory/damage.ts';
import { libraryFile, scrubPermit } from '../../src/main/memory/files.ts';
import { pendingErasures, scrub } from '../../src/main/memory/scrub.ts';
import { reachOf } from '../../src/shared/stretch.ts';
import { jiyao, launch } from '../cli/run.ts';
import { startAssistant } from '../support/assistant.ts';
import { read, seconds } from '../support/audio.ts';
import { scratchFolder } from '../support/folders.ts';
import { filesHolding, filesIn } from '../support/traces.ts';
import { savedLibrary } from './saved.ts';

const loudest = (samples) => samples.reduce((peak, sample) => Math.max(peak, Math.abs(sample)), 0);
const exported = async (places, id) =>
  JSON.parse((await jiyao(places, 'export', id, '--format', 'json')).stdout);

/** A scrub waits for a reader with the write lock in its hands, and for longer than `db` now waits for that lock. */
function prolongScrub(home, db) {
  const [reader, writer] = [1, 2].map(() => new Sqlite(libraryFile(home), { timeout: 0 }));
  const release = () => [reader, writer].forEach((connection) => connection.close());
  onTestFinished(release);
  reader.exec('BEGIN; SELECT 1 FROM meetings');
  db.pragma('busy_timeout = 5000');
  const isUnderWay = () =>
    vi.waitFor(() => {
      expect(existsSync(scrubPermit(home))).toBe(true);
      expect(() => writer.exec('BEGIN IMMEDIATE; ROLLBACK')).toThrow('locked');
    }, 30_000);
  return { isUnderWay, release };
}

test('a scrub removes the rows and words that deleting leaves in rearranged pages and in the index', () => {
  const home = scratchFolder();
  const library = new Library(home, new Events());
  let seed = 1;
  const random = (below) => (seed = (seed * 48_271) % 2_147_483_647) % below;
  const text = (meeting) => `Secret${meeting}x${random(1e6)} ${'filler '.repeat(random(40))}`;
  const ids = library.atomically(() =>
    Array.from({ length: 30 }, (_, meeting) => {
      const day = { startedAt: '2027-03-10T09:00:00Z', date: `2027-03-1${meeting % 9}` };
      const { id } = library.meetings.create({ ...day, state: 'ready' });
      const line = () => ({ startMs: null, endMs: null, speaker: null, text: text(meeting) });
      const lines = library.segments.add(id, Array.from({ length: 80 }, line));
      for (let edit = 0; edit < 10; edit++)
        library.segments.edit(id, lines[random(80)].id, text(meeting).repeat(3));
      return id;
    }),
  );
  const erased = [...ids.keys()].filter((meeting) => meeting % 2 === 0);
  for (const meeting of erased) library.meetings.erase(ids[meeting]);
  library.db.pragma('wal_checkpoint(TRUNCATE)');
  const secrets = erased.map((meeting) => `Secret${meeting}x`);
  expect(filesHolding(home, ...secrets)).toEqual(['library.sqlite']);

  scrub(home);
  expect(filesHolding(home, ...secrets)).toEqual([]);
  expect(library.search.find('filler', [])).toHaveLength(15);
  expect(pendingErasures(library.db)).toEqual([]);
  library.close();
});

describe('deleting a meeting', () => {
  test('from the command leaves nothing in any file, backups included', async () => {
    const places = savedLibrary('format-5');
    const { home, planning, call, chinese } = places;
    const words = ['holiday', 'ledger', 'Helen', 'Checkout planning', 'finished', 'David', '搬运公司'];
    expect((await jiyao(places, 'rename', chinese.id, '王磊', '王总')).status).toBe(0);
    expect(filesHolding(home, ...words)).toEqual([
      'backups/daily.sqlite',
      'backups/format-5.sqlite',
      'library.sqlite',
    ]);

    expect((await jiyao(places, 'delete', planning.id, call.id, chinese.id)).status).toBe(0);
    expect(filesHolding(home, ...words)).toEqual([]);
    expect(existsSync(join(home, 'audio', call.id))).toBe(false);
    expect(filesHolding(home, 'in the spring')).toHaveLength(3);
  });

  test('in the app is scrubbed by a worker, which gives way to a write and starts again', async () => {
    const places = savedLibrary();
    const assistant = startAssistant({ places });
    const { meetings, db } = assistant.library;
    assistant.housekeeper.erase(places.planning.id);
    const scrubbing = prolongScrub(places.home, db);
    assistant.upkeep.start();
    await scrubbing.isUnderWay();
    meetings.edit(places.memo.id, { title: 'Typed meanwhile' });
    scrubbing.release();
    await vi.waitFor(() => expect(pendingErasures(db)).toEqual([]), 30_000);
    expect(filesHolding(places.home, 'holiday', 'ledger')).toEqual([]);
  });

  test.each(['lives', 'is killed'])(
    'from a command that %s holds up neither an edit nor a recording in the app, which takes the scrub over',
    async (fate) => {
      const places = savedLibrary();
      const app = startAssistant({ places });
      const { meetings, db } = app.library;
      db.exec('CREATE TABLE ballast AS SELECT zeroblob(5e6)');
      const scrubbing = prolongScrub(places.home, db);
      const { child, done } = launch(places, 'delete', places.planning.id);
      await scrubbing.isUnderWay();
      if (fate === 'is killed') child.kill('SIGKILL');

      const { meetingId, ready } = app.record({ recordOnly: true });
      ready.catch(() => {});
      meetings.edit(places.memo.id, { title: 'Typed meanwhile' });
      await vi.waitFor(() => expect(meetings.get(meetingId).state).toBe('recording'), 5000);
      if (fate === 'lives')
        expect(await done).toMatchObject({ status: 0, stderr: expect.stringContaining('last traces') });
      scrubbing.release();
      await app.close();
      expect(filesHolding(places.home, 'holiday', 'ledger')).toEqual([]);
    },
  );

  test('is scrubbed at quit, however often the scrub has given way, and even to a last write', async () => {
    const places = savedLibrary('format-5');
    const interruptions = [
      ...Array(5).fill(() => rmSync(scrubPermit(places.home))),
      () => assistant.library.meetings.edit(places.memo.id, { title: 'Late' }),
    ];
    const spawn = (entry, listeners) => {
      const interrupt = interruptions.shift();
      if (!interrupt) return forkChild(entry, listeners);
      return { send: () => setImmediate(() => (interrupt(), listeners.onExit('SIGKILL'))), kill() {} };
    };
    const assistant = startAssistant({ places, spawn });
    assistant.library.db.exec('CREATE TABLE ballast AS SELECT zeroblob(5e6)');
    assistant.housekeeper.erase(places.planning.id);
    for (let turn = 0; turn < 5; turn++) expect(await assistant.upkeep.finish()).toBe(false);
    assistant.library.meetings.edit(places.memo.id, { title: 'Typed meanwhile' });
    await assistant.close();
    expect(filesHolding(places.home, 'holiday', 'ledger')).toEqual([]);
  });

  test('leaves the rewriting until a recording has ended, whoever asks for it', async () => {
    const places = savedLibrary();
    const assistant = startAssistant({ places });
    assistant.record({ recordOnly: true }).ready.catch(() => {});
    const { status, stderr } = await jiyao(places, 'delete', places.planning.id);
    expect([status, stderr]).toEqual([0, expect.stringContaining('has finished its recording')]);
    expect(pendingErasures(assistant.library.db)).toHaveLength(1);
    await assistant.close();
    expect(filesHolding(places.home, 'holiday', 'ledger')).toEqual([]);
  });

  test('still reaches the backups when a repair comes first, and makes none look newer', () => {
    const { home, planning } = savedLibrary('format-5');
    const library = new Library(home, new Events());
    library.meetings.erase(planning.id);
    library.close();
    const [old] = backupsIn(home);
    utimesSync(old, 1000, 1000);
    markDamaged(home);
    new Library(home, new Events()).close();
    scrub(home);
    expect(filesHolding(join(home, 'backups'), 'holiday', 'ledger')).toEqual([]);
    expect(statSync(old).mtimeMs).toBe(1_000_000);
  });

  test('takes every kind of answer with it, and is finished when the app quits within the undo period', async () => {
    const places = savedLibrary();
    const assistant = startAssistant({ places });
    const agent = await assistant.agent();
    const questions = [
      'List the risks',
      'Summarize the planning meeting',
      'Who talked most?',
      'Draft a follow-up email',
      'Write a report for March 2027',
      'Compare the last two meetings',
      'What did we say about traffic?',
      'What did I ask before?',
    ];
    for (const text of questions) await agent.ask({ text, meetingId: null }).finished;
    expect(JSON.stringify(agent.history())).toMatch(/holiday/);
    await createCommands(assistant)['meetings.delete']({ meetingId: places.planning.id });
    await assistant.close();
    expect(filesHolding(places.home, 'holiday', 'ledger', 'Helen', 'Checkout planning')).toEqual([]);
  });
});

test.each([
  ['forgotten', (assistant) => assistant.library.voices.forget('David')],
  ['no longer remembered', (assistant) => updateSettings(assistant, { rememberVoices: false })],
])('a voice that is %s is in no file', async (_, forget) => {
  const places = savedLibrary('format-5');
  const assistant = startAssistant({ places });
  const voice = Buffer.from(assistant.library.voices.known()[0].embedding.buffer).subarray(0, 32);
  const holding = () => filesIn(places.home).filter((file) => readFileSync(file).includes(voice));
  await assistant.upkeep.finish();
  expect(holding()).toHaveLength(3);
  forget(assistant);
  await assistant.close();
  expect(holding()).toEqual([]);
});

describe('erasing a stretch', () => {
  test('takes its lines, their items, the summary’s words and the answers that quoted them', async () => {
    const places = savedLibrary('format-5');
    const { home, planning } = places;
    const stretch = [planning.id, '--from', '0:50', '--to', '0:52'];
    const tried = await jiyao(places, 'delete', ...stretch, '--dry-run');
    expect(tried.stdout).toMatch(/^ +10 {2}00:49 {2}David: I have one concern.*\n$/);
    expect(filesHolding(home, 'holiday')).not.toEqual([]);

    expect((await jiyao(places, 'delete', ...stretch)).stderr).toMatch(/^Erased 1 line, 1 item\./);
    expect(filesHolding(home, 'holiday', 'holidai', 'went down')).toEqual([]);
    const after = await exported(places, planning.id);
    expect(after.segments).toEqual(planning.segments.toSpliced(9, 1));
    expect(after.items).toEqual(planning.items.filter(({ kind }) => kind !== 'risk'));
    expect(after).toMatchObject({ title: planning.title, userNotes: planning.userNotes });
    expect(after.summary).toMatch(/website/);
  });

  test('silences every audio file, forgets a speaker who is gone, and keeps the rest', async () => {
    const places = savedLibrary();
    const { home, call, planning } = places;
    const assistant = startAssistant({ places });
    assistant.housekeeper.erase(planning.id);
    const files = filesIn(join(home, 'audio', call.id));
    const lengths = files.map((file) => read(file).length);
    const stretch = { unit: 'ms', from: 7000, to: 13_500 };
    await createCommands(assistant)['meetings.eraseStretch']({ meetingId: call.id, stretch });

    expect(assistant.library.meeting(call.id)).toMatchObject({ segments: [call.segments[0]], items: [] });
    expect(assistant.library.voices.known()).toEqual([]);
    expect(assistant.library.jobs.list().map(({ meetingId }) => meetingId)).not.toContain(call.id);
    await assistant.close();
    expect(filesHolding(home, 'test plan', 'Friday')).toEqual([]);
    expect(filesIn(join(home, 'audio', call.id))).toEqual(files);
    for (const [index, file] of files.entries()) {
      const samples = read(file);
      expect(samples.length).toBe(lengths[index]);
      expect(loudest(seconds(samples, 7.1, 13.5)), file).toBeLessThan(30);
      if (!file.endsWith('system.opus'))
        expect(loudest(seconds(samples, 0, 6.5)), file).toBeGreaterThan(3000);
      expect(statSync(file).mode & 0o077).toBe(0);
    }
  });

  test('by lines, in a transcript without times, also takes what an item once said', async () => {
    const places = savedLibrary();
    const { chinese, home } = places;
    const byTime = await jiyao(places, 'delete', chinese.id, '--from', '0', '--to', '1:00');
    expect(byTime).toMatchObject({ status: 1, stderr: expect.stringContaining('has no times') });
    expect((await jiyao(places, 'delete', chinese.id, '--from', '1:00')).status).toBe(2);
    expect((await jiyao(places, 'delete', chinese.id, '--lines', '9-12')).status).toBe(1);

    expect((await jiyao(places, 'delete', chinese.id, '--lines', '2')).status).toBe(0);
    expect((await exported(places, chinese.id)).segments).toEqual(chinese.segments.toSpliced(1, 1));
    expect(filesHolding(home, '周五')).toEqual([]);
  });

  test('is refused while another is under way, which would renumber its lines', async () => {
    const places = savedLibrary();
    const { id: meetingId, segments } = places.planning;
    const assistant = startAssistant({ places });
    const erase = () =>
      createCommands(assistant)['meetings.eraseStretch']({
        meetingId,
        stretch: { unit: 'line', from: 1, to: 1 },
      });
    const [first, second] = await Promise.allSettled([erase(), erase()]);
    expect([first.status, second.reason?.code]).toEqual(['fulfilled', 'busy']);
    await erase();
    expect(assistant.library.segments.list(meetingId)).toEqual(segments.slice(2));
  });

  test('is refused while the meeting is being recorded', async () => {
    const assistant = startAssistant();
    const { meetingId, ready } = assistant.record({ recordOnly: true });
    ready.catch(() => {});
    const stretch = { unit: 'ms', from: 0, to: 1000 };
    await expect(createCommands(assistant)['meetings.eraseStretch']({ meetingId, stretch })).rejects.toThrow(
      /still recording/,
    );
  });

  test('reaches lines that have no end or no time of their own', () => {
    const segments = [0, null, 10_000, null, 20_000].map((startMs, id) => ({ id, startMs, endMs: null }));
    const { lines, span } = reachOf(
      { segments, items: [], durationMs: 30_000 },
      { unit: 'ms', from: 12_000, to: 13_000 },
    );
    expect([lines.map(({ id }) => id), span]).toEqual([[2, 3], { startMs: 10_000, endMs: 20_000 }]);
  });
});
