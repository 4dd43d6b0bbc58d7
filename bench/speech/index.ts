import { join } from 'node:path';
import { createAssistant } from '../../src/main/assistant.ts';
import { percentile, type Row } from '../report.ts';
import { Sandbox } from './command.ts';
import { recordInRealTime } from './live.ts';
import { EVALUATION, Transcribed, score, speakerCount, speechFile } from './score.ts';
import { buildWhisperCli, whisperCli } from './whisper-cli.ts';

const THREADS = 2;
const OPTIONS = ['--speech-model', 'whisper-base', '--threads', String(THREADS)];

const percent = (share: number | null): string => `${((share ?? 0) * 100).toFixed(1)}%`;
const inSeconds = (ms: number): string => `${(ms / 1000).toFixed(2)} s`;

interface Timed {
  ms: number;
  transcript: Transcribed;
}

async function timed(work: () => Transcribed | Promise<Transcribed>): Promise<Timed> {
  const startedAt = performance.now();
  const transcript = await work();
  return { ms: performance.now() - startedAt, transcript };
}

/** The whole process, with the language on auto. */
const transcribe = (sandbox: Sandbox, name: string): Promise<Timed> =>
  timed(async () =>
    Transcribed.parse(
      JSON.parse(await sandbox.run('transcribe', speechFile(name, '.flac'), '--format', 'json', ...OPTIONS)),
    ),
  );

async function fileRows(sandbox: Sandbox, model: string): Promise<Row[]> {
  const rows: Row[] = [];
  for (const name of ['en-read', 'zh-read', 'en-meeting', 'en-meeting-openings', 'no-speech']) {
    const ours = await transcribe(sandbox, name);
    const peer = await timed(() =>
      whisperCli(model, speechFile(name, '.flac'), name === 'zh-read' ? 'zh' : 'en', THREADS),
    );
    const [our, their] = [score(name, ours.transcript), score(name, peer.transcript)];
    if (name === 'no-speech') {
      rows.push({
        work: 'no-speech: words',
        jiyao: String(our.outputTokens),
        peer: `whisper-cli ${their.outputTokens}`,
        target: 'none',
        met: our.outputTokens === 0,
      });
      continue;
    }
    const speed = {
      work: `${name}: time`,
      jiyao: `${inSeconds(ours.ms)} (${(peer.ms / ours.ms).toFixed(1)}×)`,
      peer: `whisper-cli ${inSeconds(peer.ms)}`,
    };
    const errors = {
      work: `${name}: errors`,
      jiyao: percent(our.errorRate),
      peer: `whisper-cli ${percent(their.errorRate)}`,
    };
    const isMain = name === 'en-read';
    rows.push(
      { ...speed, ...(isMain && { target: '2×', met: peer.ms >= 2 * ours.ms }) },
      {
        ...errors,
        ...(isMain && {
          target: 'within 1.5 points',
          met: Math.round((our.errorRate! - their.errorRate!) * 1000) <= 15,
        }),
        ...(name === 'zh-read' && { target: '21%', met: our.errorRate! <= 0.21 }),
      },
    );
  }
  return rows;
}

async function speakerRows(plain: Sandbox, withSpeakers: Sandbox): Promise<Row[]> {
  const rows: Row[] = [];
  for (const name of ['en-read', 'zh-read', 'en-meeting']) {
    const [without, { ms, transcript }] = [
      await transcribe(plain, name),
      await transcribe(withSpeakers, name),
    ];
    const accuracy = score(name, transcript).speakerAccuracy!;
    const [found, real] = [
      new Set(transcript.segments.map(({ speaker }) => speaker)).size,
      speakerCount(name),
    ];
    rows.push(
      {
        work: `${name}: speakers`,
        jiyao: `${percent(accuracy)} right, ${found} of ${real} found`,
        target: '95%, all',
        met: accuracy >= 0.95 && found === real,
      },
      {
        work: `${name}: extra time for speakers`,
        jiyao: percent(ms / without.ms - 1),
        target: '15%',
        met: ms <= 1.15 * without.ms,
      },
    );
  }
  return rows;
}

async function liveRows(sandbox: Sandbox, notesModel: string): Promise<Row[]> {
  const run = await recordInRealTime(sandbox, speechFile('en-meeting', '.flac'), [
    ...OPTIONS,
    '--notes-model',
    notesModel,
  ]);
  const label = `en-meeting live, ${notesModel === 'none' ? 'built-in notes' : 'SmolLM2 1.7B notes'}`;
  const p95 = percentile(run.finalMs, 0.95);
  return [
    {
      work: `${label}: end of speech to final text`,
      jiyao: `median ${inSeconds(percentile(run.finalMs, 0.5))}, P95 ${inSeconds(p95)}`,
      target: 'P95 1.2 s',
      met: p95 <= 1200,
    },
    { work: `${label}: first partial text`, jiyao: `median ${inSeconds(percentile(run.partialMs, 0.5))}` },
    {
      work: `${label}: stop to final notes`,
      jiyao: inSeconds(run.stopMs),
      target: '5 s',
      met: run.stopMs <= 5000,
    },
    { work: `${label}: errors`, jiyao: percent(score('en-meeting', run.meeting).errorRate) },
  ];
}

export default async function speech(): Promise<Row[]> {
  const assistant = createAssistant();
  const whisper = (await assistant.models.ensure('speech', { choice: 'whisper-base' }))!.path;
  const notes = (await assistant.models.ensure('notes', { choice: 'smollm2-1.7b' }))!.path;
  await assistant.close();
  buildWhisperCli();

  const plain = new Sandbox([whisper]);
  const withSpeakers = new Sandbox([whisper, join(EVALUATION, 'data', 'models', 'campplus-zh-en.onnx')]);
  try {
    return [
      ...(await fileRows(plain, whisper)),
      ...(await speakerRows(plain, withSpeakers)),
      ...(await liveRows(withSpeakers, 'none')),
      ...(await liveRows(withSpeakers, notes)),
    ];
  } finally {
    plain.remove();
    withSpeakers.remove();
  }
}
