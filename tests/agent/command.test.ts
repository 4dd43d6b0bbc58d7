import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { isoDay } from '../../src/main/agent/intent/periods.ts';
import { Events } from '../../src/main/events.ts';
import { Library } from '../../src/main/memory/library.ts';
import { PACKAGE_ROOT } from '../../src/main/paths.ts';
import { scratchFolder } from '../support/folders.ts';
import { fillLibrary } from './library.ts';

const askIn =
  (home) =>
  (args, input = '') =>
    spawnSync(process.execPath, [join(PACKAGE_ROOT, 'src/main/cli/index.ts'), 'ask', ...args], {
      input,
      encoding: 'utf8',
      env: { ...process.env, JIYAO_HOME: home, JIYAO_MODELS: join(home, 'models') },
    });

test('`jiyao ask` answers, and the next run follows it up', () => {
  const home = scratchFolder();
  const library = new Library(home, new Events());
  const ids = fillLibrary(library, isoDay(new Date()));
  library.close();
  expect(askIn(home)(['list', 'the', 'open', 'todos']).stdout).toMatch(
    /^1\. Update the onboarding guide · Ana Ruiz/m,
  );
  expect(JSON.parse(askIn(home)(['只看小王的', '--format', 'json']).stdout)).toMatchObject({
    intent: 'list_items',
    confidence: expect.any(Number),
    text: expect.stringContaining('完成压测'),
    data: { items: { total: 1 } },
    sources: [{ meetingId: ids.review, startMs: 20_000 }],
  });
});

test('an export is carried out, and replaces no file', () => {
  const [home, out] = [scratchFolder(), scratchFolder()];
  const library = new Library(home, new Events());
  fillLibrary(library, isoDay(new Date()));
  library.close();
  writeFileSync(join(out, 'jiyao.csv'), 'mine');
  for (const question of ['export the retro as Word', "export Ben's todos to a spreadsheet"])
    expect(askIn(home)([question, '--out', out])).toMatchObject({ status: 0, stdout: '' });
  expect(readdirSync(out).sort()).toEqual([
    expect.stringMatching(/February retro.*\.docx$/),
    'jiyao (2).csv',
    'jiyao.csv',
  ]);
  expect(readFileSync(join(out, 'jiyao (2).csv'), 'utf8')).toContain('Run the load test,Ben');
});

test('--parse-only gives a line for each line, and creates no library', () => {
  const home = scratchFolder();
  const lines = [
    '{"text":"start recording"}',
    'not JSON',
    '{"text":"and last month?","previous":"how many meetings this month"}',
  ];
  const { stdout, stderr, status } = askIn(home)(['--parse-only'], lines.join('\r\n'));
  expect(
    stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line).intent),
  ).toEqual(['record', 'unclear', 'stats']);
  expect([status, stderr, readdirSync(home)]).toEqual([1, expect.stringMatching(/^jiyao: Line 2 /), []]);
  expect(askIn(home)([]).status).toBe(2);
});
