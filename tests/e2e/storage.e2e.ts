import { cpSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { AxeBuilder } from '@axe-core/playwright';
import { filesHolding } from '../support/traces.ts';
import { expect, test } from './support/fixtures.ts';
import { button, choose, meetingRows, notes, transcript } from './support/parts.ts';

const SAVED = join(import.meta.dirname, '../fixtures/libraries/format-5/data');

test.beforeEach(({ profile }) => {
  cpSync(SAVED, profile.home, { recursive: true, filter: (path) => !path.endsWith('settings.json') });
});

const open = (page, title) => meetingRows(page).filter({ hasText: title }).click();

test('a stretch is erased from its line, or by its times', async ({ visit, profile }) => {
  const page = await visit();
  const dialog = page.getByRole('dialog');
  await open(page, 'Checkout planning');
  const line = transcript(page).locator('.line').filter({ hasText: 'I have one concern' });
  await line.hover();
  await line.getByRole('button').last().click();
  await page.getByRole('menuitem', { name: 'Erase…' }).click();
  await expect(dialog).toContainText('Erases 1 line and 1 item.');
  expect((await new AxeBuilder({ page }).include('dialog').analyze()).violations).toEqual([]);
  await dialog.getByLabel('To', { exact: true }).press('Enter');
  await button(page, 'Erase').click();
  await expect(page.getByText('The stretch is erased.')).toBeVisible();
  await expect(page.getByRole('main')).not.toContainText('holiday');
  await expect(notes(page)).toContainText('website');
  await expect.poll(() => filesHolding(profile.home, 'holiday'), { timeout: 60_000 }).toEqual([]);

  await open(page, 'Checkout page');
  await choose(page, 'More actions', 'Erase a stretch');
  await expect(button(page, 'Erase')).toBeDisabled();
  await dialog.getByLabel('From').fill('0:08');
  await dialog.getByLabel('To', { exact: true }).fill('0:20');
  await expect(dialog).toContainText('The audio from 00:07 to 00:13 becomes silence.');
  await button(page, 'Erase').click();
  await expect(transcript(page)).not.toContainText('test plan', { timeout: 30_000 });
  await expect(transcript(page)).toContainText('Good morning');
});

test('a meeting that was read, searched and deleted in the app is in none of its files', async ({
  launch,
  profile,
}) => {
  const { page, quit } = await launch();
  const words = ['holiday', 'ledger', 'Checkout planning', 'Zanzibar'];
  await page.getByRole('searchbox').fill('holiday');
  await page.getByRole('main').getByRole('button').filter({ hasText: 'holiday' }).first().click();
  await page.getByRole('textbox', { name: 'My notes' }).pressSequentially(' Zanzibar');
  await expect.poll(() => filesHolding(profile.home, 'Zanzibar')).not.toEqual([]);
  await choose(page, 'More actions', 'Delete');
  await expect.poll(() => filesHolding(profile.home, ...words), { timeout: 90_000 }).toEqual([]);
  // Chromium writes some of its profile only as it ends.
  await quit();
  expect(filesHolding(profile.folder, ...words)).toEqual([]);
  const made = readdirSync(profile.home).filter((name) => !readdirSync(SAVED).includes(name));
  expect(made).toContain('desktop');
  expect(made.filter((name) => statSync(join(profile.home, name)).mode & 0o077)).toEqual([]);
});

test('quitting within the undo time scrubs a large library before the app ends', async ({
  launch,
  profile,
}) => {
  new Sqlite(join(profile.home, 'library.sqlite'))
    .exec('CREATE TABLE ballast AS SELECT zeroblob(5e6)')
    .close();
  const { page, quit } = await launch();
  await open(page, 'Checkout planning');
  await choose(page, 'More actions', 'Delete');
  await button(page, 'Undo').waitFor();
  await quit();
  expect(filesHolding(profile.home, 'holiday', 'ledger')).toEqual([]);
});

test('the app opens a destroyed library from its backup, and says so until that is dismissed', async ({
  visit,
  profile,
}) => {
  await profile.jiyao('list');
  writeFileSync(join(profile.home, 'library.sqlite'), 'not a database, '.repeat(1000));
  const page = await visit();
  const banner = page.getByRole('alert').filter({ hasText: 'has been rebuilt, with 5 meetings' });
  await expect(banner).toContainText(join(profile.home, 'damaged'));
  await banner.getByRole('button').click();
  await expect(banner).toBeHidden();

  await open(page, 'Checkout planning');
  await choose(page, 'More actions', 'Delete');
  await expect(page.getByText(/set aside may still hold it/)).toBeVisible();
});
