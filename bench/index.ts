// `npm run bench` runs every benchmark; `npm run bench -- speech` runs the named ones.
import { availableParallelism, cpus } from 'node:os';
import { table, type Row } from './report.ts';

const BENCHMARKS: Record<string, () => Promise<{ default: () => Promise<Row[]> }>> = {
  speech: async () => ({ default: (await import('./speech/files.ts')).base }),
  'speech-small': async () => ({ default: (await import('./speech/files.ts')).small }),
  live: () => import('./speech/live.ts'),
  app: () => import('./app.ts'),
  ask: () => import('./ask.ts'),
  command: () => import('./command.ts'),
  formats: () => import('./formats.ts'),
  'long-recording': () => import('./long-recording.ts'),
  notes: () => import('./notes.ts'),
  clipboard: () => import('./clipboard.ts'),
  echo: () => import('./echo.ts'),
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(BENCHMARKS);
const unknown = names.find((name) => !(name in BENCHMARKS));
if (unknown)
  throw new Error(`No benchmark is called ${unknown}. Choose from ${Object.keys(BENCHMARKS).join(', ')}.`);

console.log(`${cpus()[0]?.model}, ${availableParallelism()} cores, ${process.platform} ${process.arch}`);
for (const name of names) {
  const { default: run } = await BENCHMARKS[name]!();
  console.log(`\n## ${name}\n\n${table(await run())}`);
}
