import { expect, test } from './support/fixtures.ts';
import { elapsedSeconds, passSilentMinutes, recordingBar, recordUntil } from './support/parts.ts';

test('the tray starts, pauses and stops, and keeps its menu while the minutes pass', async ({
  launch,
  profile,
  desk,
}) => {
  profile.set({ recordOnly: true, systemAudio: false });
  const { app, page } = await launch();
  await desk.pickFromTray(1);
  await recordUntil(page, 1);
  await app.evaluate(({ Tray }) => {
    const { setContextMenu } = Tray.prototype;
    globalThis.menus = 0;
    Tray.prototype.setContextMenu = function (menu) {
      globalThis.menus++;
      setContextMenu.call(this, menu);
    };
  });
  await page.getByRole('textbox', { name: 'Title' }).fill('Budget');
  await passSilentMinutes(page, 2);
  await recordUntil(page, 120);
  await recordUntil(page, (await elapsedSeconds(page)) + 2);
  expect(await app.evaluate(() => globalThis.menus)).toBe(0);

  await desk.pickFromTray(2);
  await expect(recordingBar(page)).toContainText('Paused');
  await desk.pickFromTray(1);
  await expect(recordingBar(page)).toBeHidden();
});
