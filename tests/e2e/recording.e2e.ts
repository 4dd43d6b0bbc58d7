import { readFileSync } from 'node:fs';
import { testModel } from '../support/models.ts';
import { expect, test } from './support/fixtures.ts';
import {
  button,
  choose,
  elapsedSeconds,
  meetingRows,
  notes,
  openSettings,
  recordingBar,
  recordUntil,
  transcript,
} from './support/parts.ts';

const alert = (page, text) => page.getByRole('alert').filter({ hasText: text });

/** The recorded microphone, which stays raw for as long as no speech model can be had. */
function recorded(profile, meetingId) {
  return new Int16Array(new Uint8Array(readFileSync(`${profile.home}/audio/${meetingId}/mic.pcm`)).buffer);
}
const hasSound = (samples) => samples.some((sample) => sample !== 0);

test('a typed line survives a pause, a stop and a rewrite at once', async ({ visit, profile }) => {
  test.setTimeout(10 * 60_000);
  profile.useModels((await testModel('speech')).id);
  const page = await visit({ microphone: await profile.microphone() });
  await button(page, 'New recording').click();
  await recordUntil(page, 4);
  const pad = page.getByRole('textbox', { name: 'My notes' });
  await pad.pressSequentially('Call the bank');
  await button(page, 'Pause').click();
  await button(page, 'Stop').click();
  await choose(page, 'More actions', 'Rewrite notes');

  await expect.poll(async () => (await profile.meetings())[0].state, { timeout: 60_000 }).toBe('ready');
  await page.reload();
  await meetingRows(page).click();
  await expect(pad).toHaveValue('Call the bank');
  await expect(transcript(page)).toContainText(/good morning/i);
  await button(page, 'Play').click();
  await expect.poll(async () => Number(await page.getByRole('slider').inputValue())).toBeGreaterThan(500);

  await test.step('it is transcribed again, and shortening the life of audio asks first', async () => {
    const [before] = await profile.meetings();
    await expect(page.getByRole('list', { name: 'In progress' })).toBeHidden();
    await choose(page, 'More actions', 'Transcribe again', 'Whisper base');
    await expect
      .poll(async () => (await profile.meetings())[0].segments[0].id, { timeout: 60_000 })
      .not.toBe(before.segments[0].id);
    await expect(page.getByRole('list', { name: 'In progress' })).toBeHidden();

    await openSettings(page, 'Storage');
    await page.getByRole('combobox', { name: 'Keep audio' }).selectOption('0');
    await button(page, 'Cancel').click();
    await expect(page.getByRole('combobox', { name: 'Keep audio' })).toHaveValue('null');
    await page.getByRole('combobox', { name: 'Keep audio' }).selectOption('0');
    await button(page, 'Delete audio').click();
    await expect.poll(() => profile.settings.audioRetentionDays).toBe(0);
  });
});

test('recording starts while the model still downloads; pause, mute and next keep the audio right', async ({
  visit,
  profile,
}) => {
  profile.hubStalls = true;
  const page = await visit();
  await button(page, 'New recording').click();
  await recordUntil(page, 2);

  await button(page, 'Pause').click();
  await expect(recordingBar(page)).toContainText('Paused');
  const [{ id }] = await profile.meetings();
  const lengthAtPause = recorded(profile, id).length;
  await page.waitForTimeout(1000);
  expect(recorded(profile, id).length).toBe(lengthAtPause);

  await button(page, 'Mute microphone').click();
  await button(page, 'Resume').click();
  await recordUntil(page, (await elapsedSeconds(page)) + 2);
  await button(page, 'End and start next').click();
  await expect(meetingRows(page)).toHaveCount(2);
  await expect(meetingRows(page).first()).toHaveAttribute('aria-current', 'page');
  await expect(recordingBar(page)).toContainText('Microphone muted');
  expect(hasSound(recorded(profile, id).subarray(0, lengthAtPause))).toBe(true);
  expect(hasSound(recorded(profile, id).subarray(lengthAtPause))).toBe(false);

  await button(page, 'Stop').click();
  await expect(recordingBar(page)).toBeHidden();
  await meetingRows(page).last().click();
  const cancels = page
    .getByRole('list', { name: 'In progress' })
    .getByRole('button', { name: /Cancel Untitled/ });
  await expect(async () => {
    if (await cancels.count()) await cancels.first().click({ timeout: 1000 });
    await expect(button(page, 'Finish processing')).toBeVisible({ timeout: 1000 });
  }).toPass();
});

test('an unplugged microphone is reported and replaced, and the timeline stays right', async ({
  visit,
  profile,
}) => {
  profile.set({ recordOnly: true });
  const page = await visit();
  await page.evaluate(() => {
    const devices = navigator.mediaDevices;
    const open = devices.getUserMedia.bind(devices);
    let track;
    devices.getUserMedia = async (wanted) => {
      if (window.unplugged) throw new DOMException('Requested device not found', 'NotFoundError');
      const stream = await open(wanted);
      [track] = stream.getTracks();
      return stream;
    };
    window.plug = (isIn) => {
      window.unplugged = !isIn;
      if (isIn) return devices.dispatchEvent(new Event('devicechange'));
      track.stop();
      track.dispatchEvent(new Event('ended'));
    };
  });
  await button(page, 'New recording').click();
  await recordUntil(page, 1);
  const startedAt = Date.now() - 1000;

  await page.evaluate(() => window.plug(false));
  await expect(alert(page, 'No microphone')).toBeVisible({ timeout: 3000 });
  await recordUntil(page, 5);
  await page.evaluate(() => window.plug(true));
  await expect(alert(page, 'No microphone')).toBeHidden();
  await recordUntil(page, 8);
  expect(Math.abs(Date.now() - startedAt - 8000)).toBeLessThan(1500);

  const samples = recorded(profile, (await profile.meetings())[0].id);
  expect([samples.subarray(3 * 16_000, 5 * 16_000), samples.subarray(5 * 16_000)].map(hasSound)).toEqual([
    false,
    true,
  ]);
});

test('when only the far side speaks it is captured, and a microphone of zeros is reported', async ({
  visit,
  profile,
}) => {
  test.setTimeout(10 * 60_000);
  profile.useModels((await testModel('speech')).id);
  const page = await visit({ microphone: await profile.microphone(0) });
  await page.setViewportSize({ width: 900, height: 520 });
  const wav = readFileSync(await profile.microphone()).toString('base64');
  // A machine without a sound card has no system audio to share.
  await page.evaluate((wav) => {
    navigator.mediaDevices.getDisplayMedia = async () => {
      const context = new AudioContext();
      const call = new AudioBufferSourceNode(context, {
        buffer: await context.decodeAudioData(Uint8Array.fromBase64(wav).buffer),
      });
      const { stream } = call.connect(context.createMediaStreamDestination());
      call.start();
      return stream;
    };
  }, wav);
  await button(page, 'New recording').click();
  await expect(alert(page, 'System audio is off')).toContainText('share its tab or your screen');
  await button(page, 'Share audio').click();
  await expect(alert(page, 'System audio is off')).toBeHidden();
  await expect(alert(page, 'sends no sound')).toBeVisible({ timeout: 8000 });

  await expect(notes(page).locator('[data-section=todo]')).toContainText(/test plan/i, { timeout: 60_000 });
  const [{ segments }] = await profile.meetings();
  expect(new Set(segments.map(({ channel }) => channel))).toEqual(new Set(['system']));

  await test.step('the transcript follows the end until the user scrolls up', async () => {
    const list = transcript(page);
    const fromEnd = () => list.evaluate((list) => list.scrollHeight - list.scrollTop - list.clientHeight);
    const fromTop = () => list.evaluate((list) => list.scrollTop);
    await expect.poll(fromTop, { timeout: 30_000 }).toBeGreaterThan(60);
    await expect.poll(fromEnd).toBeLessThan(2);
    await list.hover();
    await page.mouse.wheel(0, -2000);
    await expect(button(page, 'Jump to latest')).toBeVisible();
    const lines = await list.getByRole('listitem').first().getAttribute('aria-setsize');
    await expect(list.getByRole('listitem').first()).not.toHaveAttribute('aria-setsize', lines, {
      timeout: 30_000,
    });
    expect(await fromTop()).toBe(0);
    await button(page, 'Jump to latest').click();
    await expect.poll(fromEnd).toBeLessThan(2);
  });
});

test('one tab feeds a recording, and closing it pauses', async ({ visit, profile }) => {
  profile.set({ recordOnly: true });
  const first = await visit();
  const second = await first.context().newPage();
  await second.goto(first.url());
  await button(second, 'New recording').click();
  await expect(first.getByText('Another tab is recording')).toBeVisible();
  await recordUntil(first, 1);
  const startedAt = Date.now();
  await recordUntil(first, 4);
  // Two feeds would run the clock at double speed.
  expect(Date.now() - startedAt).toBeGreaterThan(2200);

  await second.close();
  await expect(recordingBar(first)).toContainText('Paused');
  await button(first, 'Resume').click();
  await recordUntil(first, (await elapsedSeconds(first)) + 2);
});
