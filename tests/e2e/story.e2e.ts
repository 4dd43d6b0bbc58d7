import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { testModel } from '../support/models.ts';
import { HOTKEYS } from './support/desktop-app.ts';
import { expect, test } from './support/fixtures.ts';
import {
  button,
  choose,
  correctLine,
  elapsedSeconds,
  meetingRows,
  notes,
  recordingBar,
  transcript,
} from './support/parts.ts';

const MAIL = `Hi all. The office in Lisbon moves to the riverside building on the third of March.
Please pack your desk by the Friday before, because the movers come at seven in the morning.
The new building has a canteen, and parking for forty cars. Badges stay the same.
The network will be down for the whole weekend, so plan no releases for those days.`;

test('a meeting, from the tray to a Markdown file, and then the clipboard hotkey', async ({
  launch,
  profile,
  desk,
}) => {
  test.setTimeout(15 * 60_000);
  profile.useModels((await testModel('speech')).id, (await testModel('notes')).id);
  profile.set({ systemAudio: false });
  let { app, page, quit } = await launch(await profile.microphone());
  const soon = { timeout: 60_000 };

  await test.step('start from the tray', async () => {
    await desk.pickFromTray(1);
    await expect(recordingBar(page)).toContainText('Recording');
  });

  await test.step('text, an item and a summary appear before the stop', async () => {
    await expect(transcript(page).locator('.partial')).toContainText(/\w+/, soon);
    await expect(transcript(page).getByRole('list')).toContainText(/test plan/i, soon);
    await expect(notes(page).locator('[data-section=todo]')).toContainText(/test plan/i, soon);
    // The task is given at 0:13 of a meeting of 1:19.
    expect(await elapsedSeconds(page)).toBeLessThan(60);
    await expect(page.getByRole('textbox', { name: 'Summary' })).toHaveValue(/\w+ \w+/, soon);
    await expect(recordingBar(page)).toContainText('Recording');
  });

  await test.step('stop from the tray', async () => {
    await desk.pickFromTray(1);
    await expect(recordingBar(page)).toBeHidden();
    await expect.poll(async () => (await profile.meetings())[0].state, soon).toBe('ready');
  });

  await test.step('an item plays its words', async () => {
    await notes(page)
      .getByRole('button', { name: /test plan/i })
      .first()
      .click();
    await expect(notes(page).locator('.quote').first()).toContainText(/test plan/i);
    await expect(transcript(page).locator('[aria-current=true]')).toContainText(/test plan|design/i);
    const position = async () => Number(await page.getByRole('slider').inputValue());
    const from = await position();
    expect(from).toBeGreaterThan(5000);
    await expect.poll(position).toBeGreaterThan(from + 1000);
    await button(page, 'Pause playback').click();
  });

  await test.step('correct a line and export Markdown', async () => {
    await correctLine(page, /test plan/i, (text) => text.replace(/test plan/i, 'Kvasir plan'));
    await expect(page.getByRole('checkbox', { name: /Kvasir plan/ })).toBeVisible(soon);
    const filePath = join(profile.folder, 'notes.md');
    await app.evaluate(({ dialog }, filePath) => {
      dialog.showSaveDialog = async () => ({ canceled: false, filePath });
    }, filePath);
    await choose(page, 'Export', 'Markdown');
    await expect(page.getByText('Exported')).toBeVisible();
    expect(readFileSync(filePath, 'utf8')).toMatch(/- \[ \] .*Kvasir plan/);
  });

  await test.step('restart and find the meeting', async () => {
    await quit();
    ({ app, page, quit } = await launch());
    await expect(meetingRows(page)).toHaveCount(1);
    await page.getByRole('searchbox').fill('kvasir');
    await page
      .locator('.hit-match')
      .filter({ has: page.locator('mark') })
      .last()
      .click();
    await expect(transcript(page).locator('[aria-current=true]')).toContainText('Kvasir plan');
  });

  await test.step('copy text elsewhere, press the hotkey and read the summary', async () => {
    await app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].close());
    await desk.copy(MAIL);
    const opening = app.waitForEvent('window');
    desk.xdotool('key', HOTKEYS.summarize);
    const summary = await opening;
    await expect(summary.getByRole('region', { name: 'Summary' })).toHaveAttribute(
      'aria-busy',
      'false',
      soon,
    );
    await expect(summary.getByRole('region', { name: 'Summary' })).toContainText(/Lisbon|building/);
    expect(desk.paste()).toBe(MAIL);
    expect(await profile.meetings()).toHaveLength(1);

    await button(summary, 'Copy').click();
    await expect.poll(() => desk.paste()).not.toBe(MAIL);
  });
});
