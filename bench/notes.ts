// Quality and speed of the notes. JIYAO_BENCH=all takes every real meeting, which needs about an hour and a half.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { Assistant } from '../src/main/assistant.ts';
import { forkChild } from '../src/main/engines/child.ts';
import { LanguageEngine } from '../src/main/engines/language-engine.ts';
import type { LanguageModel } from '../src/main/engines/language-model.ts';
import { readTranscript } from '../src/main/formats/read-transcript.ts';
import { startNotes, type NoteTaker } from '../src/main/notes/note-taker.ts';
import type { Spoken } from '../src/shared/meeting.ts';
import { DEFAULT_SETTINGS } from '../src/shared/settings.ts';
import { singleCall } from './notes-single-call.ts';
import type { Row } from './report.ts';
import { EVALUATION } from './speech/score.ts';

const EVERYTHING = process.env.JIYAO_BENCH === 'all';
const LIVE_MS = 45_000;

const Scores = z.record(z.string(), z.number().nullable());
const Dated = z.object({ date: z.string().default('2027-03-10') });
const NAMES = {
  f1: 'F1',
  kindAccuracy: 'kind',
  citationAccuracy: 'citation',
  ownerAccuracy: 'owner',
  dueAccuracy: 'due',
  forbiddenRate: 'forbidden',
};

type Scores = z.infer<typeof Scores>;
type Write = (segments: Spoken[], date: string) => Promise<object>;
interface Result {
  scores: Scores;
  /** For each meeting. */
  seconds: number[];
}

const transcripts = (folder: string, pattern: RegExp): string[] =>
  readdirSync(folder)
    .filter((name) => name.endsWith('.vtt') && pattern.test(name))
    .sort()
    .map((name) => join(folder, name));
const segmentsOf = async (file: string): Promise<Spoken[]> => (await readTranscript(file))[0]!.segments;
const secondsSince = (start: number): number => (performance.now() - start) / 1000;

function begin(
  { library }: Assistant,
  date: string,
  model: LanguageModel | null,
  urgency: 'live' | 'import',
): { id: string; notes: NoteTaker } {
  const { id } = library.meetings.create({ startedAt: new Date().toISOString(), date, state: 'processing' });
  const options = {
    library,
    meetingId: id,
    settings: DEFAULT_SETTINGS,
    urgency,
    signal: AbortSignal.any([]),
  };
  return { id, notes: startNotes({ ...options, model: async () => model }) };
}

async function measure(
  folder: string,
  scorer: 'scenarios' | 'notes',
  files: string[],
  write: Write,
): Promise<Result> {
  const pairs: string[] = [];
  const seconds: number[] = [];
  for (const [index, file] of files.entries()) {
    const [labels, output] = [file.replace(/\.vtt$/, '.labels.json'), join(folder, `${index}.json`)];
    const [segments, start] = [await segmentsOf(file), performance.now()];
    writeFileSync(
      output,
      JSON.stringify(await write(segments, Dated.parse(JSON.parse(readFileSync(labels, 'utf8'))).date)),
    );
    seconds.push(secondsSince(start));
    pairs.push(labels, output);
  }
  const printed = execFileSync(process.execPath, [join(EVALUATION, 'tools', 'score.mjs'), scorer, ...pairs], {
    encoding: 'utf8',
  });
  return { scores: Scores.parse(JSON.parse(printed)), seconds };
}

function quality(work: string, { scores }: Result, targets: Scores = {}, peer?: Result): Row {
  const list = (values: Scores): string =>
    Object.entries(NAMES)
      .flatMap(([key, name]) =>
        typeof values[key] === 'number' ? [`${name} ${values[key].toFixed(2)}`] : [],
      )
      .join(', ');
  const isMet = ([key, target]: [string, number | null]): boolean =>
    key === 'forbiddenRate' ? (scores[key] ?? 0) <= target! : (scores[key] ?? 0) >= target!;
  return {
    work: `${work} (${scores.meetings} meetings)`,
    jiyao: list(scores),
    ...(peer && {
      peer: `one call, on ${peer.scores.meetings}: ${list({ f1: peer.scores.f1!, kindAccuracy: peer.scores.kindAccuracy ?? null, forbiddenRate: peer.scores.forbiddenRate ?? null })}`,
    }),
    ...(list(targets) && { target: list(targets), met: Object.entries(targets).every(isMet) }),
  };
}

/** Feeds a meeting's end at real time, after the rest at once, and times the stop. */
async function stopToFinal(assistant: Assistant, file: string, model: LanguageModel): Promise<number> {
  const { library } = assistant;
  const segments = (await segmentsOf(file)).toSorted((a, b) => a.endMs! - b.endMs!);
  const { id, notes } = begin(assistant, '2027-03-10', model, 'live');
  const endMs = segments.at(-1)!.endMs!;
  for (let clock = endMs - LIVE_MS; clock <= endMs; clock += 1000) {
    const heard = segments.findLastIndex((segment) => segment.endMs! <= clock) + 1;
    library.segments.add(id, segments.splice(0, heard));
    library.meetings.update(id, { transcribedMs: clock });
    notes.update();
    if (clock < endMs) await sleep(1000);
  }
  const start = performance.now();
  await notes.finish();
  return secondsSince(start);
}

async function rows(assistant: Assistant, model: LanguageModel): Promise<Row[]> {
  const { home, library } = assistant;
  const by =
    (writer: LanguageModel | null): Write =>
    async (segments, date) => {
      const { id, notes } = begin(assistant, date, writer, 'import');
      library.segments.add(id, segments);
      await notes.finish();
      return library.meeting(id);
    };
  const oneCall: Write = async (segments) => ({ items: await singleCall(segments, model) });
  const scenarios = (pattern: RegExp): string[] =>
    transcripts(join(EVALUATION, 'data', 'scenarios'), pattern);
  const real = transcripts(join(EVALUATION, 'data', 'meetings', 'en'), /./);
  // Every ninth takes in all four stages of a project. The first of them lasts a little over half an hour.
  const sample = EVERYTHING ? real.slice(1).concat(real[0]!) : real.filter((_, index) => index % 9 === 1);
  await model.countTokens('Loading the model is not timed.');

  const ours = await measure(home, 'notes', sample, by(model));
  const stop = await stopToFinal(assistant, sample[0]!, model);
  const english = await measure(home, 'scenarios', scenarios(/^en/), by(model));
  const englishPeer = await measure(home, 'scenarios', scenarios(/^en/), oneCall);
  const peer = await measure(home, 'notes', EVERYTHING ? sample : sample.slice(0, 1), oneCall);
  const [imported, call] = [ours.seconds[0]!, peer.seconds[0]!];
  const compared = (seconds: number): Pick<Row, 'jiyao' | 'peer'> => ({
    jiyao: `${seconds.toFixed(1)} s`,
    peer: `one call: ${call.toFixed(1)} s`,
  });
  return [
    quality(
      `English scenarios, ${model.name}`,
      english,
      {
        f1: 0.65,
        kindAccuracy: 0.85,
        citationAccuracy: 0.95,
        ownerAccuracy: 0.85,
        dueAccuracy: 0.85,
        forbiddenRate: 0.05,
      },
      englishPeer,
    ),
    quality(
      'English and Chinese scenarios, no model',
      await measure(home, 'scenarios', scenarios(/./), by(null)),
      {
        f1: 0.55,
        kindAccuracy: 0.75,
        citationAccuracy: 0.95,
        ownerAccuracy: 0.8,
        dueAccuracy: 0.85,
        forbiddenRate: 0.1,
      },
    ),
    quality(
      'bench/scenarios, no model',
      await measure(home, 'scenarios', transcripts(join(import.meta.dirname, 'scenarios'), /./), by(null)),
    ),
    quality(`AMI meetings, ${model.name}`, ours, { f1: 0.35, citationAccuracy: 0.8 }, peer),
    quality('AMI meetings, no model', await measure(home, 'notes', real, by(null))),
    {
      work: 'Notes for an imported half-hour transcript',
      ...compared(imported),
      target: '2× faster',
      met: imported * 2 <= call,
    },
    {
      work: 'Stop to final notes, half-hour meeting, no speech running',
      ...compared(stop),
      target: 'within 5 s, 20× sooner',
      met: stop <= 5 && stop * 20 <= call,
    },
  ];
}

export default async function notes(): Promise<Row[]> {
  if (!existsSync(EVALUATION)) return [{ work: 'Notes', jiyao: 'not run: the evaluation data is missing' }];
  const assistant = new Assistant({ home: mkdtempSync(join(tmpdir(), 'jiyao-bench-')) });
  const engine = new LanguageEngine({ spawn: forkChild });
  try {
    const installed = await assistant.models.ensure('notes', { choice: 'smollm2-1.7b' });
    if (!installed) throw new Error('The benchmark needs the model smollm2-1.7b.');
    return await rows(assistant, engine.open(installed, { threads: 2 }));
  } finally {
    engine.close();
    await assistant.close();
    rmSync(assistant.home, { recursive: true });
  }
}
