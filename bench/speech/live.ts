import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { decode } from '../../src/main/engines/media-decoder.ts';
import { concat } from '../../src/main/speech/pcm.ts';
import { TAIL_MS } from '../../src/main/speech/live-policy.ts';
import { toSamples } from '../../src/shared/audio.ts';
import type { Sandbox } from './command.ts';
import { Transcribed } from './score.ts';

const CHUNK_MS = 50;
const Event = z.looseObject({
  type: z.string(),
  startMs: z.number().optional(),
  endMs: z.number().optional(),
});

export interface LiveRun {
  /** For each line: from the end of its speech to its final text. */
  finalMs: number[];
  /** For each utterance that had partial text: from the start of its audio to the first. */
  partialMs: number[];
  stopMs: number;
  meeting: Transcribed;
}

/** Feeds a file to `jiyao record` as fast as it was spoken. */
export async function recordInRealTime(sandbox: Sandbox, file: string, args: string[]): Promise<LiveRun> {
  const audio = concat([...decode(file)]);
  const child = sandbox.start('record', '--input', '-', '--format', 'json', ...args);
  const closed = once(child, 'close');
  const [finalMs, partials] = [[] as number[], new Map<number, number>()];
  let [startedAt, endedAt] = [0, 0];

  async function feed(): Promise<void> {
    startedAt = performance.now();
    for (let ms = 0; toSamples(ms) < audio.length; ms += CHUNK_MS) {
      await sleep(startedAt + ms + CHUNK_MS - performance.now());
      child.stdin.write(new Uint8Array(audio.slice(toSamples(ms), toSamples(ms + CHUNK_MS)).buffer));
    }
    child.stdin.end();
    endedAt = performance.now();
  }

  for await (const line of createInterface(child.stdout)) {
    const event = Event.parse(JSON.parse(line));
    const nowMs = performance.now() - startedAt;
    if (event.type === 'ready') void feed();
    // A line's end includes a little silence, which is part of the wait.
    if (event.type === 'segment') finalMs.push(nowMs - (event.endMs! - TAIL_MS));
    if (event.type === 'partial' && !partials.has(event.startMs!))
      partials.set(event.startMs!, nowMs - event.startMs!);
    if (event.type !== 'meeting') continue;
    const stopMs = performance.now() - endedAt;
    await closed;
    return { finalMs, partialMs: [...partials.values()], stopMs, meeting: Transcribed.parse(event) };
  }
  throw new Error('`jiyao record` ended without a meeting.');
}
