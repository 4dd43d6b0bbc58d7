import { join } from 'node:path';
import { createAssistant } from '../../src/main/assistant.ts';
import { testModel } from '../support/models.ts';
import { expect, test } from './support/fixtures.ts';
import { button } from './support/parts.ts';
import { SAMPLE_AUDIO } from './support/profile.ts';

const SECOND = 16_000;

async function loudnessBySecond(media, file) {
  const samples = (await Array.fromAsync(media.decode(file))).flatMap((chunk) => [...chunk]);
  return Array.from(
    { length: Math.floor(samples.length / SECOND) },
    (_, second) => Math.hypot(...samples.slice(second * SECOND, (second + 1) * SECOND)) / Math.sqrt(SECOND),
  );
}

// Native buffers behave differently in Electron, so a test in Node cannot show this.
test('the audio that the desktop app keeps is the meeting', async ({ launch, profile }) => {
  test.setTimeout(10 * 60_000);
  profile.useModels((await testModel('speech')).id);
  const { page } = await launch();
  await button(page, 'Try the sample meeting').click();
  const jobs = page.getByRole('list', { name: 'In progress' });
  await jobs.waitFor();
  await jobs.waitFor({ state: 'hidden', timeout: 5 * 60_000 });

  const [{ id }] = await profile.meetings();
  const assistant = createAssistant({ home: join(profile.folder, 'decoder') });
  const source = await loudnessBySecond(assistant.engines.media, SAMPLE_AUDIO);
  const kept = await loudnessBySecond(assistant.engines.media, join(profile.home, 'audio', id, 'mix.opus'));
  await assistant.close();
  expect(kept).toHaveLength(source.length);
  const worst = Math.max(...kept.map((level, second) => Math.abs(level - source[second])));
  expect(worst).toBeLessThan(Math.max(...source) / 10);
});
