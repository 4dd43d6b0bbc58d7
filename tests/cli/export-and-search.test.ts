import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Output } from '../../src/main/cli/output.ts';
import { meeting, openLibrary, segment, store } from '../formats/meetings.ts';
import { scratchFolder } from '../support/folders.ts';
import { commandIn } from './run.ts';

/** Two meetings of one day and title; the second has no timestamps. */
function twoMeetings() {
  const { library, home } = openLibrary();
  const title = 'Q3/Q4: 评审?';
  const ids = [
    store(library, meeting({ title })),
    store(
      library,
      meeting({
        title,
        startedAt: '2027-03-10T11:00:00.000Z',
        segments: [segment(1, null, 'Cy', 'Split it.')],
      }),
    ),
  ];
  const cwd = scratchFolder();
  const jiyao = commandIn(home, cwd);
  return { library, ids, cwd, jiyao };
}

describe('export', () => {
  test('replaces a file only when told to, and follows a corrected name', () => {
    const { library, ids, cwd, jiyao } = twoMeetings();
    const text = () => readFileSync(join(cwd, 'notes.html'), 'utf8');
    expect(jiyao('export', ids[0], '--out', 'notes.html')).toMatchObject({ status: 0, stdout: '' });
    library.speakers.rename(ids[0], 'Bo', 'Bogdan');
    expect(jiyao('export', ids[0], '--out', 'notes.html')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('--force'),
    });
    expect(text()).not.toContain('Bogdan');
    jiyao('export', ids[0], '--out', 'notes.html', '--force');
    expect(text()).toContain('>Bogdan</strong>');
  });

  test('gives each meeting in a folder a legal name of its own', () => {
    const { cwd, jiyao } = twoMeetings();
    jiyao('export', '--all', '--out', 'all');
    jiyao('export', '--all', '--out', 'all', '--force');
    expect(readdirSync(join(cwd, 'all')).sort()).toEqual([
      '2027-03-10 Q3 Q4 评审 (2).md',
      '2027-03-10 Q3 Q4 评审.md',
    ]);
    jiyao('export', '--all', '--out', 'all');
    expect(readdirSync(join(cwd, 'all'))).toHaveLength(4);
  });

  test('prints the library as lines of JSON, or as one table', () => {
    const { ids, jiyao } = twoMeetings();
    const lines = (format) => jiyao('export', '--all', '--format', format).stdout.trimEnd().split('\n');
    expect(lines('json').map((line) => JSON.parse(line).id)).toEqual(ids);
    expect(lines('csv')).toHaveLength(3);
  });

  test('writes the captions that it can, and fails for the rest', () => {
    const { cwd, jiyao } = twoMeetings();
    const result = jiyao('export', '--all', '--format', 'srt', '--out', '.');
    expect(result).toMatchObject({ status: 1, stderr: expect.stringContaining('no timestamps') });
    expect(readdirSync(cwd)).toHaveLength(1);
  });

  test('tells wrong usage from failure', () => {
    const { jiyao } = twoMeetings();
    expect([jiyao('export').status, jiyao('export', 'nosuchid').status]).toEqual([2, 1]);
  });
});

test('an output that could not be written is refused before any work, and nothing is created', () => {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'taken.md'), '');
  const open = (out, content, several) => () => new Output({ out: join(folder, out) }, content, { several });
  expect(open('taken.md', 'notes')).toThrow(/exists/);
  expect(open('taken.md/a.md', 'notes')).toThrow(/Cannot write/);
  expect(open('a.pdf', 'notes')).toThrow(/desktop app/);
  expect(open('a.docx', 'notes', true)).toThrow(/Name a folder/);
  expect(open('a.docx', 'transcript')).toThrow(/not docx/);
  expect(open('a.xlsx', 'notes')).toThrow(/csv, but not xlsx/);
  expect(open('a.jsonl', 'notes')().format).toBe('json');
  expect(open('new/a.SRT', 'transcript')().format).toBe('srt');
  expect(readdirSync(folder)).toEqual(['taken.md']);
});

test('a file of several meetings replaces the old one only when it is whole', async () => {
  const home = scratchFolder();
  const out = join(home, 'all.json');
  writeFileSync(out, 'old');
  const output = new Output({ out, force: true }, 'notes', { several: true });
  for (const title of ['One', 'Two']) await output.writeMeeting(meeting({ title }), home);
  expect(readFileSync(out, 'utf8')).toBe('old');
  await output.finish();
  expect(readFileSync(out, 'utf8')).toMatch(/^.*"One".*\n.*"Two".*\n$/);
});

test('search prints meetings with their moments, and says when there are more', () => {
  const { ids, jiyao } = twoMeetings();
  expect(jiyao('search', 'friday').stdout).toMatch(
    new RegExp(`^${ids[0]} .*评审\\?\\n +said +04:07 +I'll write`),
  );
  const { stdout, stderr } = jiyao('search', '评审', '--format', 'json', '--limit', '1');
  expect(JSON.parse(stdout)).toMatchObject([{ id: ids[1], title: 'Q3/Q4: 评审?' }]);
  expect(stderr).toContain('More meetings match');
});
