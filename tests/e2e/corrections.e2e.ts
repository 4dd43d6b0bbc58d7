import { Events } from '../../src/main/events.ts';
import { Library } from '../../src/main/memory/library.ts';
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
  await button(page, 'More actions').click();
  await page.getByRole('menuitem', { name: 'Template' }).click();
  await expect(page.getByRole('menuitemcheckbox', { name: 'Stand-up' })).toBeInViewport({ ratio: 1 });
  await page.keyboard.press('Escape');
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

test('a task is given to another speaker without opening it, and a speaker takes an owner’s name', async ({
  visit,
  profile,
}) => {
  const page = await openSample(visit, profile);
  const task = page.locator('[data-section=todo] .item').first();
  await task.getByRole('button', { name: 'Edit this item' }).click();
  await page.getByRole('group', { name: 'Give to' }).getByRole('button', { name: 'Maria' }).click();
  await expect(page.getByRole('textbox', { name: 'Owner' })).toHaveValue('Maria');
  await page.getByRole('textbox', { name: 'Owner' }).fill('Priya');
  await button(page, 'Save').click();
  await expect(button(page, 'Save')).toBeHidden();

  await button(page, 'Rename David').click();
  await page.getByRole('dialog').getByRole('button', { name: 'Priya' }).click();
  await button(page, 'Save').click();
  await expect(page.getByRole('button', { name: /^Rename/ })).toHaveText(['Maria', 'Priya', 'Helen']);
});

test('an unsure item is confirmed', async ({ visit, profile }) => {
  await profile.import();
  const library = new Library(profile.home, new Events());
  library.db.exec("UPDATE items SET confidence = 0.2 WHERE kind = 'risk'");
  library.close();
  const page = await visit();
  await meetingRows(page).click();
  await notes(page).getByText('Unsure').click();
  await button(page, 'Confirm').click();
  await expect(notes(page).getByText('Unsure')).toBeHidden();
});

test('a recording without a speech model says what it waits for', async ({ visit }) => {
  const page = await visit();
  await button(page, 'New recording').click();
  await expect(transcript(page)).toContainText('Waiting for the speech model');
  await button(page, 'Show models').click();
  await expect(page.getByRole('combobox', { name: 'Speech model' })).toBeVisible();
});
