import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { PACKAGE_ROOT } from '../src/main/paths.ts';
import { longTranscript } from '../tests/e2e/support/long-transcript.ts';
import { SAMPLE_TRANSCRIPT, type Profile } from '../tests/e2e/support/profile.ts';
import { timing } from './app-launch.ts';
import { character, word } from './formats-meetings.ts';
import type { Row } from './report.ts';

const LAUNCHER = join(PACKAGE_ROOT, 'bin/jiyao.js');
const RUNS = 5;
const LIMIT_MS = 300;
/** Five hours of talk. */
const LONG_LINES = 6000;

/** Whole processes, from the launcher on. No language model is in use. */
export async function commandRows(profile: Profile): Promise<Row[]> {
  const options = { env: { ...process.env, ...profile.env }, cwd: profile.folder, maxBuffer: 1 << 28 };
  async function run(...args: string[]): Promise<{ ms: number; stdout: string }> {
    const start = performance.now();
    const { stdout } = await promisify(execFile)(process.execPath, [LAUNCHER, ...args], options);
    return { ms: Math.round(performance.now() - start), stdout };
  }

  const [{ id }] = JSON.parse((await run('list', '--format', 'json')).stdout);
  const rows: Row[] = [];
  for (const [work, ...args] of [
    ['`jiyao list` on 1,000 hour-long meetings', 'list'],
    ['`jiyao search` for the commonest word', 'search', word(1)],
    ['`jiyao search` for two Chinese characters', 'search', character(1) + character(2)],
    ['`jiyao export` with the transcript', 'export', id, '--transcript'],
  ]) {
    const times: number[] = [];
    while (times.length < RUNS) times.push((await run(...args)).ms);
    rows.push(timing(`${work}, median`, times, 0.5, LIMIT_MS));
  }
  for (const [work, ...args] of [
    ['`jiyao ask` for open tasks', 'ask', 'what is still open for Bo Li?'],
    ['`jiyao export --all` as Markdown files', 'export', '--all', '--out', 'all/'],
  ] as const) {
    rows.push({ work, jiyao: `${(await run(...args)).ms} ms` });
  }

  const meetings = [SAMPLE_TRANSCRIPT, profile.file('long.vtt', longTranscript(LONG_LINES))].map((file) => ({
    file,
    id: '',
  }));
  for (const [work, argsFor] of Object.entries<(meeting: { file: string; id: string }) => string[]>({
    notes: ({ file }) => ['notes', file, '--format', 'json'],
    'transcribe, to convert captions': ({ file }) => ['transcribe', file, '--format', 'srt'],
    summarize: ({ file }) => ['summarize', file],
    'export, as Word': ({ id }) => ['export', id, '--transcript', '--out', `${id}.docx`],
    edit: ({ id }) => ['edit', id, '--title', 'Checkout'],
    redo: ({ id }) => ['redo', id],
    delete: ({ id }) => ['delete', id],
  })) {
    const times: number[] = [];
    for (const meeting of meetings) {
      const { ms, stdout } = await run(...argsFor(meeting));
      meeting.id ||= JSON.parse(stdout).id;
      times.push(ms);
    }
    rows.push({
      work: `${work.replace(/^\w+/, '`jiyao $&`')}: 14 and 6,000 lines`,
      jiyao: `${times.join(' and ')} ms`,
    });
  }
  return rows;
}
