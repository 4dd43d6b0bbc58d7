// Whole files: Jiyao beside whisper-cli and faster-whisper, each as a whole process.
import { inSeconds, percent, type Row } from '../report.ts';
import { Transcribed, clip, type Clip } from './clips.ts';
import { fasterWhisper, installFasterWhisper } from './faster-whisper.ts';
import { SPEAKER_MODEL, Sandbox, modelFile } from './sandbox.ts';
import { buildWhisperCli, whisperCli } from './whisper-cli.ts';

interface Timed {
  ms: number;
  transcript: Transcribed;
}

interface Model {
  id: string;
  file: string;
}

async function timed(work: () => Transcribed | Promise<Transcribed>): Promise<Timed> {
  const startedAt = performance.now();
  const transcript = await work();
  return { ms: performance.now() - startedAt, transcript };
}

/** Jiyao finds the language itself; the peers are told it. */
async function transcribe({ id, file }: Model, audio: Clip, otherModels: string[] = []): Promise<Timed> {
  using sandbox = new Sandbox([file, ...otherModels]);
  return await timed(async () =>
    Transcribed.parse(
      JSON.parse(await sandbox.run('transcribe', audio.file, '--format', 'json', '--speech-model', id)),
    ),
  );
}

const PEERS = [
  {
    name: 'whisper-cli',
    times: 4,
    run: ({ file }: Model, audio: Clip) => whisperCli(file, [audio.file], ['-l', audio.language])[0]!,
  },
  {
    name: 'faster-whisper',
    times: 2,
    run: ({ id }: Model, audio: Clip) => fasterWhisper(id, 'default', audio),
  },
  {
    name: 'faster-whisper batched',
    times: 1,
    run: ({ id }: Model, audio: Clip) => fasterWhisper(id, 'batched', audio),
  },
];

async function prepare(id: string): Promise<Model> {
  buildWhisperCli();
  installFasterWhisper(id);
  return { id, file: await modelFile('speech', id) };
}

async function besidePeers(model: Model, audio: Clip): Promise<Row[]> {
  const ours = await transcribe(model, audio);
  const runs = [];
  for (const peer of PEERS) runs.push({ ...peer, ...(await timed(() => peer.run(model, audio))) });
  const [our, ...their] = [ours, ...runs].map(({ transcript }) => audio.score(transcript).errorRate!);
  return [
    ...runs.map(({ name, times, ms }) => ({
      work: `${audio.name}: time`,
      jiyao: `${inSeconds(ours.ms)} (${(ms / ours.ms).toFixed(1)}×)`,
      peer: `${name} ${inSeconds(ms)}`,
      target: `${times}×`,
      met: ms >= times * ours.ms,
    })),
    {
      work: `${audio.name}: errors`,
      jiyao: percent(our!),
      peer: their.map(percent).join(', '),
      target: 'within 1 point of the best',
      met: Math.round((our! - Math.min(...their)) * 1000) <= 10,
    },
  ];
}

async function silenceRow(model: Model): Promise<Row> {
  const audio = clip('no-speech');
  const words = audio.score((await transcribe(model, audio)).transcript).outputTokens;
  return { work: 'no-speech: words', jiyao: String(words), target: 'none', met: words === 0 };
}

async function speakerRows(model: Model, audio: Clip): Promise<Row[]> {
  const without = await transcribe(model, audio);
  const { ms, transcript } = await transcribe(model, audio, [SPEAKER_MODEL]);
  const accuracy = audio.score(transcript).speakerAccuracy!;
  const found = new Set(transcript.segments.map(({ speaker }) => speaker)).size;
  return [
    {
      work: `${audio.name}: speakers`,
      jiyao: `${percent(accuracy)} right, ${found} of ${audio.speakers} found`,
      target: '95%, all',
      met: accuracy >= 0.95 && found === audio.speakers,
    },
    {
      work: `${audio.name}: extra time for speakers`,
      jiyao: percent(ms / without.ms - 1),
      target: '15%',
      met: ms <= 1.15 * without.ms,
    },
  ];
}

export async function base(): Promise<Row[]> {
  const model = await prepare('whisper-base');
  const rows = [await silenceRow(model)];
  for (const name of ['en-read', 'zh-read', 'en-meeting', 'en-meeting-openings'])
    rows.push(...(await besidePeers(model, clip(name))));
  for (const name of ['en-read', 'zh-read', 'en-meeting'])
    rows.push(...(await speakerRows(model, clip(name))));
  return rows;
}

/** On half of each file, since the peers need minutes for it. */
export async function small(): Promise<Row[]> {
  const model = await prepare('whisper-small');
  const rows: Row[] = [];
  for (const name of ['en-read', 'zh-read']) rows.push(...(await besidePeers(model, clip(name, 205))));
  return rows;
}
