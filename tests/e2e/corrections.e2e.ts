import { expect, test } from './support/fixtures.ts';
import { button, meetingRows, notes, openSample, transcript } from './support/parts.ts';
import { SAMPLE_TRANSCRIPT } from './support/profile.ts';

async function fromLineMenu(page, containing, ...entries) {
  const line = transcript(page).getByRole('listitem').filter({ hasText: containing });
  await line.getByRole('button', { name: 'More for this line' }).click();
  for (const name of entries) await page.locator('[role^=menuitem]', { hasText: name }).press('Enter');
}

test('a line is given to another speaker, and its task goes with it', async ({ visit, profile }) => {
  const page = await openSample(visit, profile);
  const task = page.locator('[data-section=todo] .item', { hasText: 'test plan' });
  await expect(task).toContainText('David');
  await fromLineMenu(page, 'I will send the test plan', 'Said by', 'Helen');
  await expect(task).toContainText('Helen');
  await page.keyboard.press('Control+z');
  await expect(task).toContainText('David');

  await fromLineMenu(page, 'I will send the test plan', 'Said by', 'Someone else');
  await page.getByRole('textbox', { name: 'Name' }).fill('Priya');
  await page.keyboard.press('Enter');
  await expect(task).toContainText('Priya');
});

test('a missed item is added from its line, and cites it', async ({ visit, profile }) => {
  const page = await openSample(visit, profile);
  await fromLineMenu(page, 'About one in five', 'Add to the notes');
  await page.getByRole('textbox', { name: 'Text' }).fill('A fifth of buyers leave');
  await button(page, 'Save').click();
  await notes(page).getByText('A fifth of buyers leave', { exact: true }).click();
  await expect(page.locator('.quote')).toContainText(/Helen.*About one in five/);
});

test('a wrong day is corrected, and the deadlines follow', async ({ visit, profile }) => {
  await profile.import(SAMPLE_TRANSCRIPT, '--date', '2024-05-06');
  const page = await visit();
  await meetingRows(page).click();
  await page.getByTitle('Change the date').click();
  await page.getByLabel('Started').fill('2024-04-01T09:30');
  await button(page, 'Save').click();
  await expect(meetingRows(page)).toContainText(/9:30\sAM/);
  await button(page, 'Rewrite notes').click();
  await expect(page.locator('[data-section=todo] .item', { hasText: 'test plan' })).toContainText(
    'Apr 5, 2024',
  );
});

test('a failure is told in Chinese, with the exact cause one click away', async ({ visit, profile }) => {
  profile.set({ interfaceLanguage: 'zh-CN' });
  const page = await visit();
  const [picker] = await Promise.all([
    page.waitForEvent('filechooser'),
    button(page, '导入').first().click(),
  ]);
  await picker.setFiles(profile.file('周会.vtt', ''));
  await expect(page.getByRole('alert')).toHaveText(/^周会\.vtt：无法导入[^a-z]+$/);
  await button(page, '详情').click();
  await expect(page.getByRole('alert')).toContainText('empty');
});

test('a narrow window puts the sidebar away, and keeps every control in view', async ({ visit, profile }) => {
  profile.set({ recordOnly: true });
  const page = await openSample(visit, profile);
  await page.setViewportSize({ width: 420, height: 700 });
  await expect(meetingRows(page)).toBeHidden();
  await button(page, 'Library').click();
  await button(page, 'New recording').click();
  await expect(meetingRows(page)).toHaveCount(0);
  for (const control of [
    button(page, 'Stop'),
    button(page, 'More actions'),
    page.getByRole('textbox', { name: 'My notes' }),
  ])
    await expect(control).toBeInViewport({ ratio: 1 });
  await page.keyboard.press('Control+k');
  await expect(page.getByRole('searchbox')).toBeFocused();
});
