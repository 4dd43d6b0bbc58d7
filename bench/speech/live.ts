// Live transcription beside Meetily's settings on whisper.cpp.
import { SAMPLE } from '../../tests/support/audio.ts';
import { inSeconds, percent, percentile, type Row } from '../report.ts';
import { clip } from './clips.ts';
import { meetily } from './meetily.ts';
import { measureCpu, measureDelays } from './real-time.ts';
import { SPEAKER_MODEL, Sandbox, modelFile } from './sandbox.ts';
import { buildWhisperCli } from './whisper-cli.ts';

const spread = (ms: number[]): string =>
  `median ${inSeconds(percentile(ms, 0.5))}, P95 ${inSeconds(percentile(ms, 0.95))}`;

async function cpuRows(whisper: string): Promise<Row[]> {
  const audio = clip('en-read', 205);
  using sandbox = new Sandbox([whisper]);
  const ours = await measureCpu(sandbox, audio.file, ['--notes-model', 'none']);
  const errors = audio.score(ours.transcript).errorRate!;
  const rows: Row[] = [];
  for (const [language, times] of [
    ['auto', 8],
    [audio.language, 4],
  ] as const) {
    const peer = await meetily(whisper, audio.file, language);
    const theirs = audio.score(peer.transcript).errorRate!;
    rows.push({
      work: `${audio.name}: CPU time and errors`,
      jiyao: `${inSeconds(ours.cpuMs)} (${(peer.cpuMs / ours.cpuMs).toFixed(1)}× less), ${percent(errors)}`,
      peer: `Meetily's settings, language ${language}: ${inSeconds(peer.cpuMs)}, ${percent(theirs)}`,
      target: `${times}× less, no more errors`,
      met: peer.cpuMs >= times * ours.cpuMs && errors <= theirs,
    });
  }
  return rows;
}

async function delayRows(whisper: string, notes: string): Promise<Row[]> {
  const audio = clip('en-meeting');
  using sandbox = new Sandbox([whisper, SPEAKER_MODEL]);
  const ours = await measureDelays(sandbox, audio.file, ['--notes-model', notes]);
  const sample = await measureDelays(sandbox, SAMPLE, ['--notes-model', notes]);
  const peer = await meetily(whisper, audio.file, 'auto');
  const [our, their] = [percentile(ours.finalMs, 0.95), percentile(peer.finalMs, 0.95)];
  const [slowestItem, slowestStop] = [
    Math.max(...ours.itemMs, ...sample.itemMs),
    Math.max(ours.stopMs, sample.stopMs),
  ];
  return [
    {
      work: `${audio.name}: end of speech to final text`,
      jiyao: `${spread(ours.finalMs)} (${(our / their).toFixed(2)}×)`,
      peer: `Meetily's settings, no notes: ${spread(peer.finalMs)}`,
      target: 'P95 0.4×',
      met: our <= 0.4 * their,
    },
    {
      work: `${audio.name}: errors`,
      jiyao: percent(audio.score(ours.meeting).errorRate!),
      peer: percent(audio.score(peer.transcript).errorRate!),
    },
    {
      work: `${audio.name}: first partial text`,
      jiyao: spread(ours.partialMs),
      target: 'P95 1 s',
      met: percentile(ours.partialMs, 0.95) <= 1000,
    },
    { work: 'The sample meeting: end of speech to final text', jiyao: spread(sample.finalMs) },
    {
      work: `Both: from its words to an item, the slowest of ${ours.itemMs.length + sample.itemMs.length}`,
      jiyao: inSeconds(slowestItem),
      target: '30 s',
      met: sample.itemMs.length > 0 && slowestItem <= 30_000,
    },
    {
      work: 'Both: stop to final notes, the slower',
      jiyao: inSeconds(slowestStop),
      target: '5 s',
      met: slowestStop <= 5000,
    },
  ];
}

export default async function live(): Promise<Row[]> {
  const [whisper, notes] = [
    await modelFile('speech', 'whisper-base'),
    await modelFile('notes', 'smollm2-1.7b'),
  ];
  buildWhisperCli();
  return [...(await cpuRows(whisper)), ...(await delayRows(whisper, notes))];
}
