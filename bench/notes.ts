// Quality and speed of the notes. JIYAO_BENCH=all gives the single call every meeting too, which adds half an hour.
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
import { EVALUATION } from './evaluation.ts';

const EVERYTHING = process.env.JIYAO_BENCH === 'all';
const LIVE_MS = 20_000;
/** Two of the ten series of AMI meetings. The notes were tuned on the other eight. */
const HELD_BACK = /^(?:ES2008|TS3005)/;
const HALF_HOUR = /^ES2008c/;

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

const WITH_MODEL = {
  f1: 0.65,
  kindAccuracy: 0.85,
  citationAccuracy: 0.95,
  ownerAccuracy: 0.85,
  dueAccuracy: 0.85,
  forbiddenRate: 0.05,
};
const WITHOUT_MODEL = {
  f1: 0.55,
  kindAccuracy: 0.75,
  citationAccuracy: 0.95,
  ownerAccuracy: 0.8,
  dueAccuracy: 0.85,
  forbiddenRate: 0.1,
};
const REAL = { f1: 0.35, citationAccuracy: 0.8 };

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
  const [shared, own, real] = [
    join(EVALUATION, 'data', 'scenarios'),
    join(import.meta.dirname, 'scenarios'),
    join(EVALUATION, 'data', 'meetings', 'en'),
  ];
  const scenarios = (files: string[], write: Write): Promise<Result> =>
    measure(home, 'scenarios', files, write);
  const [english, heldBack] = [transcripts(shared, /^en/), join(own, 'held-back')];
  const [halfHour] = transcripts(real, HALF_HOUR);
  const meetings = [...new Set([halfHour!, ...transcripts(real, HELD_BACK)])];
  await model.countTokens('Loading the model is not timed.');

  const ours = await measure(home, 'notes', meetings, by(model));
  const stop = await stopToFinal(assistant, halfHour!, model);
  const peer = await measure(home, 'notes', EVERYTHING ? meetings : [halfHour!], oneCall);
  const [imported, call] = [ours.seconds[0]!, peer.seconds[0]!];
  const compared = (seconds: number): Pick<Row, 'jiyao' | 'peer'> => ({
    jiyao: `${seconds.toFixed(1)} s`,
    peer: `one call: ${call.toFixed(1)} s`,
  });
  return [
    quality(
      `English scenarios, tuned on, ${model.name}`,
      await scenarios(english, by(model)),
      WITH_MODEL,
      await scenarios(EVERYTHING ? english : english.slice(0, 3), oneCall),
    ),
    quality(
      `English scenarios, held back, ${model.name}`,
      await scenarios(transcripts(heldBack, /^en/), by(model)),
      WITH_MODEL,
    ),
    quality(
      'English and Chinese scenarios, tuned on, no model',
      await scenarios(transcripts(shared, /./), by(null)),
      WITHOUT_MODEL,
    ),
    quality(
      'bench/scenarios, tuned on, no model',
      await scenarios(transcripts(own, /./), by(null)),
      WITHOUT_MODEL,
    ),
    quality(
      'English and Chinese scenarios, held back, no model',
      await scenarios(transcripts(heldBack, /./), by(null)),
      WITHOUT_MODEL,
    ),
    quality(`AMI meetings, held back, ${model.name}`, ours, REAL, peer),
    quality('AMI meetings, held back, no model', await measure(home, 'notes', meetings, by(null))),
    quality(
      'AMI meetings, tuned on, no model',
      await measure(
        home,
        'notes',
        transcripts(real, /./).filter((file) => !meetings.includes(file)),
        by(null),
      ),
    ),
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
