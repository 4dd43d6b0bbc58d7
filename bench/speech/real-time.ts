// Feeds a file to `jiyao record` as fast as it was spoken.
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import type { Writable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { TAIL_MS } from '../../src/main/speech/live-policy.ts';
import { toSamples } from '../../src/shared/audio.ts';
import { join16, quiet, read } from '../../tests/support/audio.ts';
import { cpuMs } from '../processes.ts';
import { Transcribed } from './clips.ts';
import type { Sandbox } from './sandbox.ts';

/** As the app's capture sends them. */
const CHUNK_MS = 100;
const Event = z.looseObject({
  type: z.string(),
  id: z.unknown().optional(),
  startMs: z.number().optional(),
  endMs: z.number().optional(),
  quotes: z.array(z.object({ endMs: z.number() })).optional(),
});

export interface LiveRun {
  /** For each line: from the end of its speech to its final text. */
  finalMs: number[];
  /** For each utterance that had partial text: from the start of its line, about 0.3 s before its first word. */
  partialMs: number[];
  /** For each item: from the end of the last words that it cites to its first showing. */
  itemMs: number[];
  stopMs: number;
  meeting: Transcribed;
}

async function feed(input: Writable, audio: Int16Array): Promise<void> {
  const startedAt = performance.now();
  for (let ms = 0; toSamples(ms) < audio.length; ms += CHUNK_MS) {
    await sleep(startedAt + ms + CHUNK_MS - performance.now());
    input.write(new Uint8Array(audio.slice(toSamples(ms), toSamples(ms + CHUNK_MS)).buffer));
  }
}

/** With partial text, which the stream of JSON events has. */
export async function measureDelays(sandbox: Sandbox, file: string, args: string[]): Promise<LiveRun> {
  const audio = read(file);
  const child = sandbox.start('record', '--input', '-', '--format', 'json', ...args);
  const closed = once(child, 'close');
  const [finalMs, partials, items] = [[] as number[], new Map<number, number>(), new Map<unknown, number>()];
  let [startedAt, endedAt] = [0, 0];

  for await (const line of createInterface(child.stdout)) {
    const event = Event.parse(JSON.parse(line));
    const nowMs = performance.now() - startedAt;
    if (event.type === 'ready') {
      startedAt = performance.now();
      void feed(child.stdin, audio).then(() => child.stdin.end(() => (endedAt = performance.now())));
    }
    // A line's end includes a little silence, which is part of the wait.
    if (event.type === 'segment') finalMs.push(nowMs - (event.endMs! - TAIL_MS));
    if (event.type === 'partial' && !partials.has(event.startMs!))
      partials.set(event.startMs!, nowMs - event.startMs!);
    if (event.type === 'item' && !items.has(event.id))
      items.set(event.id, nowMs - Math.max(...event.quotes!.map(({ endMs }) => endMs)));
    if (event.type !== 'meeting') continue;
    const stopMs = performance.now() - endedAt;
    await closed;
    const meeting = Transcribed.parse(event);
    return { finalMs, partialMs: [...partials.values()], itemMs: [...items.values()], stopMs, meeting };
  }
  throw new Error('`jiyao record` ended without a meeting.');
}

/** Without partial text. Counts every process of the command, from its models being loaded to its last line. */
export async function measureCpu(
  sandbox: Sandbox,
  file: string,
  args: string[],
): Promise<{ cpuMs: number; transcript: Transcribed }> {
  const child = sandbox.start('record', '--input', '-', ...args);
  const closed = once(child, 'close');
  child.stdout.resume();
  for await (const line of createInterface(child.stderr)) if (line === 'Listening.') break;
  const log = text(child.stderr);
  const before = cpuMs(child.pid!);
  await feed(child.stdin, join16(read(file), quiet(2)));
  const spentMs = cpuMs(child.pid!) - before;
  child.stdin.end();
  await closed;
  const lines = [...(await log).matchAll(/^\[[\d:]+\] (.*)$/gm)];
  const segments = lines.map((line) => ({ startMs: null, endMs: null, speaker: null, text: line[1]! }));
  return { cpuMs: spentMs, transcript: { segments } };
}
