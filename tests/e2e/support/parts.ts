import { expect, type Page } from '@playwright/test';
import type { Profile } from './profile.ts';

export const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
export const transcript = (page: Page) => page.getByRole('region', { name: 'Transcript' });
export const notes = (page: Page) => page.getByRole('region', { name: 'Notes' });
export const recordingBar = (page: Page) => page.getByRole('region', { name: 'Recording controls' });
export const meetingRows = (page: Page) =>
  page.getByRole('navigation', { name: 'Meetings' }).getByRole('button');

export async function openSample(visit: () => Promise<Page>, profile: Profile) {
  await profile.import();
  const page = await visit();
  await meetingRows(page).click();
  return page;
}

export async function choose(page: Page, menu: string, ...entries: (string | RegExp)[]) {
  await button(page, menu).click();
  for (const name of entries)
    await page.locator('[role^=menuitem]:not([data-disabled])').filter({ hasText: name }).press('Enter');
}

export async function openSettings(page: Page, tab: string) {
  await button(page, 'Settings').click();
  await page.getByRole('navigation', { name: 'Settings' }).getByRole('button', { name: tab }).click();
}

export async function correctLine(page: Page, containing: string | RegExp, change: (text: string) => string) {
  await transcript(page).getByText(containing).first().dblclick();
  const editor = page.getByRole('textbox', { name: 'Correct this line' });
  await editor.fill(change(await editor.inputValue()));
  await editor.press('Enter');
}

export async function elapsedSeconds(page: Page) {
  const [minutes, seconds] = (await recordingBar(page).locator('time').innerText()).split(':').map(Number);
  return minutes * 60 + seconds;
}

export const recordUntil = (page: Page, seconds: number) =>
  expect
    .poll(() => elapsedSeconds(page), { intervals: [100], timeout: seconds * 1000 + 15_000 })
    .toBeGreaterThanOrEqual(seconds);

/** Adds silence to the running recording, much faster than it would pass. */
export const passSilentMinutes = (page: Page, minutes: number) =>
  page.evaluate(async (tenSeconds) => {
    while (tenSeconds--) {
      const stamp = { capturedAt: Date.now(), isFirst: false };
      await jiyao.send('recording.audio', { mic: new Int16Array(160_000), system: null, stamp });
    }
  }, minutes * 6);
