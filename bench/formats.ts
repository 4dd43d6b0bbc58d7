import { mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Document, Packer, Paragraph, TextRun } from 'docx';
import { Events } from '../src/main/events.ts';
import {
  exportMeeting,
  MEETING_FORMATS,
  type Exported,
  type MeetingFormat,
} from '../src/main/formats/export.ts';
import { readTranscript } from '../src/main/formats/read-transcript.ts';
import { storeTranscript } from '../src/main/jobs/store-transcript.ts';
import { Library } from '../src/main/memory/library.ts';
import { scrub } from '../src/main/memory/scrub.ts';
import { templateFor } from '../src/main/notes/templates.ts';
import { formatClock } from '../src/shared/clock.ts';
import type { Meeting } from '../src/shared/meeting.ts';
import { character, generatedMeeting, word } from './formats-meetings.ts';
import { percentile, type Row } from './report.ts';

const MEETINGS = 1000;
/** Ten times the size, with room for timing noise. */
const MAX_GROWTH = 15;
const NOISE_MS = 5;

const template = templateFor(tmpdir(), 'general');
const write = (format: MeetingFormat) => (meeting: Meeting) =>
  exportMeeting(meeting, { format, template, transcript: true });
const lines = (line: (speaker: string | null, time: string, text: string) => string) => (meeting: Meeting) =>
  meeting.segments.map(({ speaker, startMs, text }) => line(speaker, formatClock(startMs!), text)).join('\n');

function teamsDocument({ segments }: Meeting): Promise<Exported> {
  const children = segments.map(
    ({ speaker, startMs, text }) =>
      new Paragraph({
        children: [new TextRun(`${speaker}   ${formatClock(startMs!)}`), new TextRun({ text, break: 1 })],
      }),
  );
  return Packer.toBuffer(new Document({ sections: [{ children }] }));
}

const SOURCES: [
  name: string,
  extension: string,
  language: 'en' | 'zh',
  (meeting: Meeting) => Exported | Promise<Exported>,
][] = [
  ['WebVTT', 'vtt', 'en', write('vtt')],
  ['SRT', 'srt', 'en', write('srt')],
  ['Teams docx', 'docx', 'en', teamsDocument],
  [
    'Google Meet',
    'txt',
    'en',
    lines((speaker, time, text) => `${time.endsWith('0:00') ? `${time}\n` : ''}${speaker}: ${text}`),
  ],
  ['Otter', 'txt', 'en', lines((speaker, time, text) => `${speaker}  ${time}\n${text}\n`)],
  ['Chinese `Name: text`', 'txt', 'zh', lines((speaker, _, text) => `${speaker}：${text}`)],
  ['Feishu', 'txt', 'zh', lines((speaker, time, text) => `${speaker} ${time}\n${text}\n`)],
  ['Tencent Meeting', 'txt', 'zh', lines((speaker, time, text) => `${speaker}(${time}): ${text}`)],
  ['JSON', 'json', 'en', write('json')],
];

const ms = (value: number): string => `${value.toFixed(value < 10 ? 1 : 0)} ms`;

async function timed(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** The median of five runs, after one that loads the modules. */
async function median(work: () => unknown): Promise<number> {
  await work();
  const times: number[] = [];
  while (times.length < 5) times.push(await timed(work));
  return percentile(times, 0.5);
}

async function growth(
  work: string,
  language: 'en' | 'zh',
  measure: (meeting: Meeting) => Promise<number>,
): Promise<Row> {
  const usual = await measure(generatedMeeting(0, 1, language));
  const large = await measure(generatedMeeting(0, 10, language));
  return {
    work: `${work}, 1 hour and 10 hours`,
    jiyao: `${ms(usual)} and ${ms(large)} (${(large / usual).toFixed(1)}×)`,
    target: `at most ${MAX_GROWTH}×, or under ${NOISE_MS} ms`,
    met: large / usual <= MAX_GROWTH || large < NOISE_MS,
  };
}

async function fileRows(folder: string): Promise<Row[]> {
  const rows: Row[] = [];
  for (const [name, extension, language, source] of SOURCES) {
    const measure = async (meeting: Meeting): Promise<number> => {
      const path = join(folder, `meeting.${extension}`);
      writeFileSync(path, await source(meeting));
      const read = (await readTranscript(path))[0]?.segments.length;
      if (read !== meeting.segments.length)
        throw new Error(`${name}: read ${read} of ${meeting.segments.length} lines.`);
      return median(() => readTranscript(path));
    };
    rows.push(await growth(`Read ${name}`, language, measure));
  }
  for (const format of MEETING_FORMATS) {
    rows.push(await growth(`Write ${format}`, 'en', (meeting) => median(() => write(format)(meeting))));
  }
  return rows;
}

/** From the commonest words to ones that never occur: alone, together, half typed, and in Chinese. */
function queries(): string[] {
  return [1, 2, 5, 20, 100, 500, 2500, 15_000, 30_000].flatMap((rank) => [
    word(rank),
    `${word(rank)} ${word(rank + 1)}`,
    `${word(1)} ${word(3)} ${word(rank + 4)}`,
    word(rank + 16).slice(0, -1),
    character(rank),
    character(rank) + character(rank + 1),
    [rank, 2, 7, 30].map(character).join(''),
  ]);
}

async function libraryRows(folder: string): Promise<Row[]> {
  const library = new Library(folder, new Events());
  const stores: number[] = [];
  for (let seed = 0; seed < MEETINGS; seed++) {
    const meeting = generatedMeeting(seed, 1, seed % 2 ? 'zh' : 'en');
    stores.push(await timed(() => storeTranscript(library, meeting, meeting)));
  }
  const searches: number[] = [];
  for (const query of queries()) searches.push(await timed(() => library.search.find(query, [])));
  const { id } = library.meetings.list()[0]!;
  const line = library.segments.list(id).at(-1)!;
  const slowSearch = percentile(searches, 0.95);
  const megabytes = statSync(library.db.name).size / 2 ** 20;
  const rows: Row[] = [
    { work: `Library of ${MEETINGS} hour-long meetings, half Chinese`, jiyao: `${megabytes.toFixed(0)} MB` },
    {
      work: `Search it, ${searches.length} queries: median and P95`,
      jiyao: `${ms(percentile(searches, 0.5))} and ${ms(slowSearch)}`,
      target: 'P95 under 70 ms',
      met: slowSearch < 70,
    },
    { work: 'List it', jiyao: ms(await median(() => library.meetings.list())) },
    {
      work: 'Export one of its meetings as Markdown',
      jiyao: ms(await median(() => write('md')(library.meeting(id)))),
    },
    { work: 'Store and index one meeting, median', jiyao: ms(percentile(stores, 0.5)) },
    { work: 'Store and index one line', jiyao: ms(await median(() => library.segments.add(id, [line]))) },
    { work: 'Erase one meeting', jiyao: ms(await timed(() => library.meetings.erase(id))) },
    {
      work: 'Scrub the library and renew its backup, in a worker',
      jiyao: ms(await timed(() => scrub(folder))),
    },
  ];
  library.close();
  return rows;
}

export default async function formats(): Promise<Row[]> {
  const folder = mkdtempSync(join(tmpdir(), 'jiyao-bench-'));
  try {
    return [...(await fileRows(folder)), ...(await libraryRows(folder))];
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
