// One live recording of three hours: the sample meeting over and over, on one channel, with the built-in notes.
// Its first minute is fed in real time just before the tenth minute and again at the end, and is measured there.
// All the rest is fed as fast as it is taken, through the same recorder, voice detector, library and notes.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { createAssistant, type Assistant } from '../src/main/assistant.ts';
import { decode } from '../src/main/engines/media-decoder.ts';
import { PACKAGE_ROOT, resourcePath } from '../src/main/paths.ts';
import { TAIL_MS } from '../src/main/speech/live-policy.ts';
import { concat } from '../src/main/speech/pcm.ts';
import { toMs, toSamples } from '../src/shared/audio.ts';
import type { EventPayload } from '../src/shared/contract.ts';
import { HurriedWorkers } from './long-recording-workers.ts';
import { percentile, type Row } from './report.ts';

const MINUTE_MS = 60_000;
const CHUNK_MS = 100;
/** The sample has a pause here. */
const MEASURED_MS = 62_000;
const FLAT = 1.15;
const SPEAKER_MODEL = join(PACKAGE_ROOT, '../shared/data/models/campplus-zh-en.onnx');

const FIGURES = {
  medianMs: ['end of speech to final text, median', 'ms'],
  worstMs: ['end of speech to final text, worst', 'ms'],
  stallMs: ['longest stall of the main process', 'ms'],
  heapMb: ['live heap and buffers of the main process', 'MB'],
  mainMb: ['resident memory of the main process', 'MB'],
  workersMb: ['resident memory of the workers', 'MB'],
} as const;
type Figures = Record<keyof typeof FIGURES, number>;

function memory(): Pick<Figures, 'heapMb' | 'mainMb' | 'workersMb'> {
  setFlagsFromString('--expose-gc');
  (runInNewContext('gc') as () => void)();
  const { heapUsed, arrayBuffers, rss } = process.memoryUsage();
  const workersKb = execFileSync('ps', ['-A', '-o', 'ppid=,rss=,args='], { encoding: 'utf8' })
    .split('\n')
    .filter((line) => Number.parseInt(line) === process.pid && /(speech|voice)-worker/.test(line))
    .reduce((sum, line) => sum + Number(line.trim().split(/ +/)[1]), 0);
  return { heapMb: (heapUsed + arrayBuffers) / 1e6, mainMb: rss / 1e6, workersMb: (workersKb * 1024) / 1e6 };
}

/** Gives silence until the transcript has taken in every word. */
async function catchUp({ recorder, library }: Assistant): Promise<void> {
  const { meetingId, elapsedMs } = recorder.status();
  while (recorder.status().lagMs > 0) await sleep(10);
  while (library.meetings.get(meetingId!).transcribedMs < elapsedMs) {
    recorder.append(new Int16Array(toSamples(CHUNK_MS)), null);
    await sleep(CHUNK_MS);
  }
}

async function hurryTo(assistant: Assistant, sample: Int16Array, endMs: number): Promise<void> {
  const { recorder } = assistant;
  while (recorder.status().elapsedMs < endMs) {
    const leftMs = endMs - recorder.status().elapsedMs;
    for (let ms = 0; ms < Math.min(leftMs, toMs(sample.length)); ms += CHUNK_MS)
      recorder.append(sample.slice(toSamples(ms), toSamples(ms + CHUNK_MS)), null);
    while (recorder.status().lagMs > 2 * MINUTE_MS) await sleep(10);
  }
  await catchUp(assistant);
}

async function measure(assistant: Assistant, sample: Int16Array): Promise<Figures> {
  const { recorder, events } = assistant;
  const delays: number[] = [];
  const stalls = monitorEventLoopDelay();
  const zero = performance.now() - recorder.status().elapsedMs;
  const onLines = ({ segments }: EventPayload<'segments.changed'>): void =>
    void delays.push(performance.now() - zero - (segments.at(-1)!.endMs! - TAIL_MS));
  events.on('segments.changed', onLines);
  stalls.enable();
  for (let ms = 0; ms < MEASURED_MS; ms += CHUNK_MS) {
    await sleep(Math.max(0, zero + recorder.status().elapsedMs + CHUNK_MS - performance.now()));
    recorder.append(sample.slice(toSamples(ms), toSamples(ms + CHUNK_MS)), null);
  }
  await catchUp(assistant);
  stalls.disable();
  events.off('segments.changed', onLines);
  return {
    medianMs: percentile(delays, 0.5),
    worstMs: Math.max(...delays),
    stallMs: stalls.max / 1e6,
    ...memory(),
  };
}

export default async function (): Promise<Row[]> {
  const sample = concat([...decode(resourcePath('samples', 'planning-meeting.opus'))]);
  const [home, workers] = [mkdtempSync(join(tmpdir(), 'jiyao-bench-')), new HurriedWorkers()];
  const assistant = createAssistant({ home, spawn: workers.spawn });
  const { engines, recorder, library } = assistant;
  engines.embedder = async () =>
    existsSync(SPEAKER_MODEL) ? (samples) => engines.voice.embed(SPEAKER_MODEL, samples) : null;
  try {
    const warm = Promise.withResolvers<void>();
    const { meetingId, ready } = assistant.record({
      speechModel: 'whisper-base',
      notesModel: 'none',
      onWarm: warm.resolve,
    });
    await Promise.race([warm.promise, ready]);
    const measured: Figures[] = [];
    for (const minutes of [10, 180]) {
      workers.isHurried = true;
      await hurryTo(assistant, sample, minutes * MINUTE_MS - MEASURED_MS);
      workers.isHurried = false;
      measured.push(await measure(assistant, sample));
    }
    const stoppedAt = performance.now();
    recorder.stopNow();
    await ready;
    const stopMs = performance.now() - stoppedAt;

    const [early, late] = measured as [Figures, Figures];
    const { segments, items } = library.meeting(meetingId);
    const { calls, realCalls } = workers;
    return [
      ...(Object.keys(FIGURES) as (keyof Figures)[]).map((key): Row => {
        const [name, unit] = FIGURES[key];
        // Less than a chunk of audio cannot be felt.
        const limit = Math.max(early[key] * FLAT, unit === 'ms' ? early[key] + CHUNK_MS : 0);
        return {
          work: `After three hours of recording: ${name}`,
          jiyao: `${Math.round(late[key])} ${unit}`,
          peer: `after ten minutes: ${Math.round(early[key])} ${unit}`,
          target: unit === 'ms' ? 'within 15% or 100 ms' : 'within 15%',
          met: late[key] <= limit,
        };
      }),
      {
        work: `Stop to final notes (${segments.length} lines, ${items.length} items; Whisper itself answered ${realCalls.recognize} of ${calls.recognize} calls)`,
        jiyao: `${Math.round(stopMs)} ms`,
      },
    ];
  } finally {
    await assistant.close();
    rmSync(home, { recursive: true });
  }
}
