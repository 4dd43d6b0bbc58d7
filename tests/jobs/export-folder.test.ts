import {
  appendFileSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { followExportFolder } from '../../src/main/jobs/export-folder.ts';
import { SettingsFile } from '../../src/main/settings-file.ts';
import { meeting, openLibrary, store } from '../formats/meetings.ts';
import { scratchFolder } from '../support/folders.ts';

const NAME = '2027-03-10 Gift cards at checkout.md';

function vault() {
  const { home, events, library } = openLibrary();
  const folder = scratchFolder();
  const settings = new SettingsFile(home, events);
  settings.update({ exportFolder: folder });
  const follow = () => followExportFolder({ library, settings, events, home }).stop;
  /** Makes a change in one run of the program. */
  const run = (change) => {
    const stop = follow();
    const result = change();
    stop();
    return result;
  };
  const add = (change) => run(() => store(library, meeting(change)));
  const files = () => readdirSync(folder).sort();
  const text = (name = NAME) => readFileSync(join(folder, name), 'utf8');
  return { library, settings, events, folder, follow, run, add, files, text };
}

test('a meeting arrives by itself, once it is finished', async () => {
  const { library, follow, add, files, text } = vault();
  const id = add({ state: 'processing' });
  expect(files()).toEqual([]);
  onTestFinished(follow());
  library.meetings.update(id, { state: 'ready' });
  await vi.waitFor(() => expect(text()).toContain('- [ ] Write the tests'), { timeout: 10_000 });
});

test('corrections of a name, a line and the title follow, in the same file', () => {
  const { library, run, add, files, text } = vault();
  const id = add();
  run(() => library.speakers.rename(id, 'Bo', 'Bogdan'));
  expect(text()).toContain('**Bogdan**, due');
  expect(text()).not.toMatch(/\bBo\b/);
  run(() => library.segments.edit(id, library.segments.list(id)[0].id, 'Siobhan said so.'));
  expect(text()).toContain('Siobhan said so.');
  run(() => library.meetings.edit(id, { title: 'Vouchers' }));
  expect(text()).toContain('# Vouchers');
  expect(files()).toEqual([NAME]);
});

test('half a copy that a crash left goes with the next, whatever the title is by then', () => {
  const { library, folder, run, add, files } = vault();
  const id = add();
  writeFileSync(join(folder, `.jiyao-${id}.partial`), '# Gift');
  run(() => library.meetings.edit(id, { title: 'Vouchers' }));
  expect(files()).toEqual([NAME]);
});

test('a file that the user changed or removed is left so', () => {
  const { library, folder, run, add, files, text } = vault();
  const id = add();
  appendFileSync(join(folder, NAME), 'mine');
  const changed = text();
  run(() => library.meetings.edit(id, { summary: 'New' }));
  run(() => library.meetings.edit(id, { private: true }));
  expect(text()).toBe(changed);
  rmSync(join(folder, NAME));
  run(() => library.meetings.edit(id, { private: false }));
  expect(files()).toEqual([]);
});

test('namesakes and other files are never overwritten', () => {
  const { folder, add, files, text } = vault();
  writeFileSync(join(folder, '2027-03-10 Q3 Q4 评审.md'), 'mine');
  add({ title: 'Q3/Q4: 评审?' });
  add({ title: 'Q3/Q4: 评审?' });
  expect(files()).toEqual([
    '2027-03-10 Q3 Q4 评审 (2).md',
    '2027-03-10 Q3 Q4 评审 (3).md',
    '2027-03-10 Q3 Q4 评审.md',
  ]);
  expect(text('2027-03-10 Q3 Q4 评审.md')).toBe('mine');
});

test('a new folder gets the earlier meetings, and a private meeting leaves every folder', () => {
  const { library, settings, run, add, files } = vault();
  add({ title: 'Salaries', private: true });
  const id = add();
  const second = scratchFolder();
  run(() => settings.update({ exportFolder: second }));
  expect([files(), readdirSync(second)]).toEqual([[NAME], [NAME]]);
  run(() => library.meetings.edit(id, { private: true }));
  expect([files(), readdirSync(second)]).toEqual([[], []]);
  run(() => library.meetings.edit(id, { private: false }));
  expect(readdirSync(second)).toEqual([NAME]);
});

test('a folder that is out of reach is reported, and caught up later', () => {
  const { settings, events, folder, add } = vault();
  const notices = [];
  events.on('notice', (notice) => notices.push(notice));
  settings.update({ exportFolder: join(folder, 'drive', 'vault') });
  add();
  expect(notices).toMatchObject([{ level: 'error', code: 'export-folder' }]);
  mkdirSync(join(folder, 'drive'));
  add({ title: 'Later' });
  expect(readdirSync(join(folder, 'drive', 'vault'))).toHaveLength(2);
});

test('a meeting made private while the folder was away leaves it later', () => {
  const { library, settings, folder, run, add, files } = vault();
  const id = add();
  const away = join(scratchFolder(), 'away');
  renameSync(folder, away);
  run(() => library.meetings.edit(id, { private: true }));
  renameSync(away, folder);
  run(() => settings.update({ theme: 'dark' }));
  expect(files()).toEqual([]);
});
