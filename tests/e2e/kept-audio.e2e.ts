// Native buffers behave differently in Electron, so a test in Node cannot show this.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { energy } from '../../src/main/speech/pcm.ts';
import { read } from '../support/audio.ts';
import { testModel } from '../support/models.ts';
import { expect, test } from './support/fixtures.ts';
import { button, recordUntil } from './support/parts.ts';
import { SAMPLE_AUDIO } from './support/profile.ts';

const QUARTER_SECOND = 4000;

const loudness = (samples) =>
  Array.from({ length: samples.length / QUARTER_SECOND }, (_, at) =>
    Math.sqrt(energy(samples.subarray(at * QUARTER_SECOND, (at + 1) * QUARTER_SECOND))),
  );

function expectSameSound(kept, source, meeting = source) {
  const worst = Math.max(...source.map((level, at) => Math.abs(level - kept[at])));
  expect(worst).toBeLessThan(Math.max(...meeting) / 8);
}

test.beforeEach(async ({ profile }) => {
  test.setTimeout(10 * 60_000);
  profile.useModels((await testModel('speech')).id);
});

/** The folder of the only meeting, once it holds just these files. */
async function keptAs(profile, names) {
  await expect.poll(async () => (await profile.meetings())[0]?.hasAudio, { timeout: 300_000 }).toBe(true);
  const folder = join(profile.home, 'audio', (await profile.meetings())[0].id);
  await expect.poll(() => readdirSync(folder), { timeout: 300_000 }).toEqual(names);
  return folder;
}

test('the audio that the desktop app keeps of an import is the meeting', async ({ launch, profile }) => {
  const { page } = await launch();
  await button(page, 'Try the sample meeting').click();
  const kept = loudness(read(join(await keptAs(profile, ['mix.opus']), 'mix.opus')));
  const source = loudness(read(SAMPLE_AUDIO));
  expect(kept).toHaveLength(source.length);
  expectSameSound(kept, source);
});

test('the audio that it keeps of a recording is what it captured, on each channel', async ({
  launch,
  profile,
}) => {
  const { page } = await launch(await profile.microphone());
  await button(page, 'New recording').click();
  await recordUntil(page, 7);
  await button(page, 'Pause').click();
  const folder = await keptAs(profile, ['mic.pcm', 'system.pcm']);
  const [mic, system] = ['mic.pcm', 'system.pcm'].map(
    (name) =>
      new Int16Array(Uint8Array.from(readFileSync(join(folder, name)).subarray(0, 6 * 32_000)).buffer),
  );
  await button(page, 'Stop').click();

  await keptAs(profile, ['mic.opus', 'mix.opus', 'system.opus']);
  const mix = Float32Array.from(mic, (sample, at) => sample + system[at]);
  for (const [name, captured] of Object.entries({ mic, system, mix }))
    expectSameSound(loudness(read(join(folder, `${name}.opus`))), loudness(captured), loudness(mix));
  const [{ segments, durationMs }] = await profile.meetings();
  expect(segments.map(({ text }) => text).join(' ')).toMatch(/checkout page/i);
  expect(Math.abs(read(join(folder, 'mix.opus')).length / 16 - durationMs)).toBeLessThan(50);
});
