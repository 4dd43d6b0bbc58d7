import { expect, test } from './support/fixtures.ts';
import { button, elapsedSeconds, recordingBar, recordUntil } from './support/parts.ts';

test('a page that crashes comes back, goes on recording, and shows the gap', async ({ launch, profile }) => {
  profile.set({ recordOnly: true });
  const { app, page } = await launch();
  await button(page, 'New recording').click();
  await recordUntil(page, 1);
  const crashedAtMs = (await elapsedSeconds(page)) * 1000;
  // Playwright does not follow a page through a crash.
  const inPage = (script) =>
    app.evaluate(
      ({ BrowserWindow }, script) => BrowserWindow.getAllWindows()[0].webContents.executeJavaScript(script),
      script,
    );
  const elapsedMs = () =>
    inPage(`jiyao.send('recording.status', {}).then((reply) => JSON.parse(reply).value.elapsedMs)`);
  const downMs = await app.evaluate(async ({ BrowserWindow }) => {
    const [{ webContents }, crashedAt] = [BrowserWindow.getAllWindows()[0], Date.now()];
    process.kill(webContents.getOSProcessId(), 'SIGKILL');
    await new Promise((resolve) => webContents.once('did-finish-load', resolve));
    return Date.now() - crashedAt;
  });
  const before = await elapsedMs();
  await expect.poll(elapsedMs).toBeGreaterThan(before + 1500);

  const [{ gaps }] = await profile.meetings();
  expect(gaps.some(({ atMs, lostMs }) => atMs >= crashedAtMs && lostMs >= downMs / 2)).toBe(true);
  await inPage(`document.querySelector('.recording-state').click()`);
  await expect.poll(() => inPage('document.body.innerText')).toMatch(/Not recorded: .* at 00:\d\d/);
});

test('sleep pauses a recording, and resuming shows the gap', async ({ launch, profile }) => {
  profile.set({ recordOnly: true });
  const { app, page } = await launch();
  await button(page, 'New recording').click();
  await recordUntil(page, 2);
  await app.evaluate(({ powerMonitor }) => void powerMonitor.emit('suspend'));
  await expect(recordingBar(page)).toContainText('Paused');
  await page.waitForTimeout(1500);
  await app.evaluate(({ powerMonitor }) => void powerMonitor.emit('resume'));
  await expect(recordingBar(page)).toContainText('Paused');

  await button(page, 'Resume').click();
  await recordUntil(page, (await elapsedSeconds(page)) + 2);
  await expect(page.getByRole('status').filter({ hasText: 'Not recorded' })).toBeVisible();
  await expect(page.locator('.gap-mark').first()).toBeVisible();
  const [{ gaps }] = await profile.meetings();
  expect(Math.max(...gaps.map(({ lostMs }) => lostMs))).toBeGreaterThanOrEqual(1500);
});

test('a shutdown waits for the recording and the last keystrokes, and asks nothing', async ({
  launch,
  profile,
}) => {
  profile.set({ recordOnly: true });
  const { app, page } = await launch();
  await button(page, 'New recording').click();
  await recordUntil(page, 2);
  await page.getByRole('textbox', { name: 'My notes' }).fill('Ask about the budget');
  const [isDelayed] = await Promise.all([
    app.evaluate(({ powerMonitor }) => {
      const event = new Event('shutdown', { cancelable: true });
      powerMonitor.emit('shutdown', event);
      return event.defaultPrevented;
    }),
    app.waitForEvent('close'),
  ]);
  const [{ state, userNotes, durationMs }] = await profile.meetings();
  expect([isDelayed, userNotes]).toEqual([true, 'Ask about the budget']);
  expect(state).not.toBe('recording');
  expect(durationMs).toBeGreaterThanOrEqual(2000);
});

test('audio that never starts, or stalls, is reported, and the stall is marked', async ({
  visit,
  profile,
}) => {
  profile.set({ recordOnly: true });
  const page = await visit();
  await page.evaluate(() => {
    const { resume } = AudioContext.prototype;
    let context;
    AudioContext.prototype.resume = async function () {
      context = Object.assign(this, { onstatechange: null });
      await context.suspend();
    };
    window.setStalled = (isStalled) => (isStalled ? context.suspend() : resume.call(context));
  });
  const warning = page.getByRole('alert').filter({ hasText: 'sends no sound' });
  await button(page, 'New recording').click();
  for (const seconds of [1, 2]) {
    await expect(warning).toBeVisible({ timeout: 15_000 });
    await page.evaluate(() => window.setStalled(false));
    await expect(warning).toBeHidden();
    await recordUntil(page, seconds);
    await page.evaluate(() => window.setStalled(true));
  }
  const [{ gaps }] = await profile.meetings();
  expect(Math.max(...gaps.map(({ lostMs }) => lostMs))).toBeGreaterThan(3500);
});
