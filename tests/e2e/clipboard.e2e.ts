import { HOTKEYS } from './support/desktop-app.ts';
import { expect, test } from './support/fixtures.ts';
import { button, meetingRows } from './support/parts.ts';

const MOVE = 'The office moves to Lisbon in March. Please pack your desk by Friday.';

async function summarize(app, desk, text) {
  await desk.copy(text);
  const opening = app.waitForEvent('window');
  await app.evaluate(({ Menu }) => Menu.getApplicationMenu().items[0].submenu.items[0].click());
  return opening;
}

test('the summary window copies, saves, closes and opens afresh', async ({ launch, profile, desk }) => {
  profile.set({ theme: 'dark' });
  const { app, page } = await launch();
  await app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].close());
  await desk.copy(`${MOVE} `);
  const opening = app.waitForEvent('window');
  desk.xdotool('key', HOTKEYS.summarize);
  const summary = await opening;
  await expect(summary.getByRole('listitem').first()).toContainText('Lisbon');
  await expect(summary.locator('body')).toHaveCSS('background-color', 'rgb(27, 27, 29)');

  await button(summary, 'Copy').click();
  await expect(summary.getByText('Copied')).toBeVisible();
  expect(desk.paste()).toMatch(/^The office moves to Lisbon in March\.(\n|$)/);
  await button(summary, 'Save to library').click();
  await expect(meetingRows(page)).toHaveCount(1);

  const closing = summary.waitForEvent('close');
  desk.xdotool('key', 'Escape');
  await closing;
  const next = await summarize(app, desk, 'The printer is out of toner.');
  await expect(next.getByRole('listitem')).toHaveText(['The printer is out of toner.']);
});

test('the summary window goes nowhere, and ends with the page that draws it', async ({ launch, desk }) => {
  const { app, page } = await launch();
  expect(await page.evaluate(() => window.open('jiyao://app/', 'summary'))).toBeNull();
  expect(await page.evaluate(() => window.open('about:blank', 'other'))).toBeNull();
  expect(await page.evaluate(() => window.open('about:blank', 'summary', 'frame=no') === null)).toBe(true);

  const first = await summarize(app, desk, MOVE);
  await Promise.all([first.waitForEvent('close'), page.reload()]);
  await page.getByRole('main').waitFor();

  const second = await summarize(app, desk, MOVE);
  await expect(second.getByRole('main')).toContainText('Lisbon');
  await second.evaluate(() => void (window.name = 'renamed'));
  expect(await page.evaluate(() => window.open('about:blank', 'summary') === null)).toBe(true);
  const isRefused = await (
    await app.browserWindow(second)
  ).evaluate(({ webContents }) => {
    const attempt = new Promise((resolve) =>
      webContents.once('will-navigate', (event) => resolve(event.defaultPrevented)),
    );
    void webContents.executeJavaScript(`location.href = 'jiyao://app/elsewhere'`);
    return attempt;
  });
  expect(isRefused).toBe(true);
});
