import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { decode } from '../../src/main/engines/media-decoder.ts';
import { resourcePath } from '../../src/main/paths.ts';
import { wavHeader } from '../../src/main/recording/wav-header.ts';
import { concat } from '../../src/main/speech/pcm.ts';

export const SAMPLE = resourcePath('samples', 'planning-meeting.opus');

export const read = (path: string) => concat([...decode(path)]);
export const clip = (name: string) => read(join(import.meta.dirname, '../fixtures/speech', `${name}.opus`));
export const seconds = (samples: Int16Array, from: number, to: number) =>
  samples.slice(Math.round(from * 16_000), Math.round(to * 16_000));
export const quiet = (length: number) => new Int16Array(Math.round(length * 16_000));
export const join16 = (...parts: Int16Array[]) => concat(parts);

let sample: Int16Array | undefined;
/** Part of the sample meeting; its .vtt says who speaks when. */
export const fromSample = (from: number, to: number) => seconds((sample ??= read(SAMPLE)), from, to);

export function noise(length: number, level: number) {
  let [seed, smooth] = [1, 0];
  return quiet(length).map(() => {
    seed = (seed * 48_271) % 2_147_483_647;
    smooth = 0.9 * smooth + 0.1 * (seed / 1_073_741_823 - 1);
    return smooth * level * 8;
  });
}

/** Plucked triads, two a second. */
export const music = (length: number) =>
  quiet(length).map((_, index) => {
    const [time, beat] = [index / 16_000, Math.floor(index / 8000)];
    const root = [220, 175, 262, 196][beat % 4]!;
    const chord = [1, 1.26, 1.5, 2].reduce(
      (sum, ratio) => sum + Math.sin(2 * Math.PI * root * ratio * time),
      0,
    );
    return chord * 3000 * Math.exp(-(index % 8000) / 4000);
  });

export function writeWav(path: string, samples: Int16Array, rate = 16_000) {
  writeFileSync(path, Buffer.concat([wavHeader(samples.length, rate), Buffer.from(samples.slice().buffer)]));
  return path;
}
