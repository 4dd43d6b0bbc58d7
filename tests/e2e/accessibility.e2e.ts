import { AxeBuilder } from '@axe-core/playwright';
import { expect, test } from './support/fixtures.ts';
import { button, meetingRows, recordingBar, transcript } from './support/parts.ts';

for (const [interfaceLanguage, theme] of [
  ['en', 'light'],
  ['zh-CN', 'dark'],
] as const) {
  test(`axe finds nothing serious on any screen: ${interfaceLanguage}, ${theme}`, async ({
    visit,
    profile,
  }) => {
    test.slow();
    await profile.import();
    profile.set({
      interfaceLanguage,
      theme,
      welcomed: false,
      recordOnly: true,
      glossary: [{ term: 'Kvasir', aliases: [] }],
    });
    const page = await visit();
    await expect(page.locator('html')).toHaveAttribute('lang', interfaceLanguage);

    async function check(ready: string) {
      await page.locator(ready).first().waitFor();
      const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
      const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
      expect
        .soft(
          serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)),
          ready,
        )
        .toEqual([]);
    }

    await check('.welcome-download');
    await page.locator('.welcome footer button').last().click();
    await check('.home');
    await page.locator('.meeting-row').click();
    await page.locator('.item-line').first().click();
    await check('.item-details');
    await page.locator('.notes-foot button').click();
    await page.locator('.meeting-head [aria-haspopup]').last().click();
    await check('.menu');
    await page.keyboard.press('Escape');
    await page.locator('.speakers button').first().click();
    await check('dialog');
    await page.keyboard.press('Escape');
    await page.locator('.meeting-time').click();
    await check('[type=datetime-local]');
    await page.keyboard.press('Escape');
    await page.locator('.line-actions button').nth(1).click();
    await check('.menu');
    await page.keyboard.press('Escape');
    await page.getByRole('searchbox').fill('payment');
    await check('mark');
    await page.evaluate(() =>
      navigator.clipboard.writeText('The office moves in March. Pack your desk by Friday.'),
    );
    await page.locator('.sidebar-foot button').nth(1).click();
    await check('.key-sentences li');
    await page.keyboard.press('Escape');
    await page.keyboard.press('Control+,');
    for (let tab = 0; tab < 6; tab++) {
      await page.locator('.tabs button').nth(tab).click();
      await check('.card');
    }
    await page.locator('.sidebar > button').click();
    await check('.banner');
  });
}

test('a meeting is found, corrected, ticked and recorded by keyboard alone', async ({ visit, profile }) => {
  await profile.import();
  profile.set({ recordOnly: true });
  const page = await visit();
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const tabTo = async (target, key = 'Tab') => {
    await target.waitFor();
    for (
      let stops = 0;
      stops < 50 && !(await target.evaluate((element) => element === document.activeElement));
      stops++
    )
      await press(key);
    await expect(target).toBeFocused();
  };

  await press('Control+k');
  await page.keyboard.type('gift');
  await tabTo(page.locator('.hit-match').last());
  await press('Enter');

  const tick = page.getByRole('checkbox').first();
  await tabTo(tick);
  await press('Space');
  await expect(tick).toBeChecked();

  await tabTo(transcript(page));
  await press('Home', 'ArrowDown', 'Enter');
  await page.keyboard.type(' At the latest.');
  await press('Enter');
  await expect(transcript(page).locator(':focus')).toContainText('by Friday. At the latest.');
  await press('Enter');
  await page.keyboard.type(' Never mind.');
  await press('Escape', 'Control+z');
  await expect(transcript(page).locator(':focus')).toContainText(/by Friday\.( edited)?$/);

  await tabTo(button(page, 'More actions'), 'Shift+Tab');
  await press('Enter');
  await expect(page.getByRole('menuitem', { name: 'Template' })).toBeFocused();
  await press('ArrowDown');
  await expect(page.getByRole('menuitemcheckbox', { name: 'Private' })).toBeFocused();
  await press('Enter');
  await expect(meetingRows(page).getByLabel('Private')).toBeVisible();

  await tabTo(button(page, 'New recording'), 'Shift+Tab');
  await press('Enter');
  await tabTo(button(page, 'Stop'));
  await press('Enter');
  await expect(recordingBar(page)).toBeHidden();
});
