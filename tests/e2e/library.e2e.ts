import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { Events } from '../../src/main/events.ts';
import { Library } from '../../src/main/memory/library.ts';
import { expect, test } from './support/fixtures.ts';
import { longTranscript } from './support/long-transcript.ts';
import {
  button,
  choose,
  correctLine,
  meetingRows,
  notes,
  openSample,
  openSettings,
  recordingBar,
  transcript,
} from './support/parts.ts';
import { SAMPLE_TRANSCRIPT } from './support/profile.ts';

async function download(page, format) {
  const [file] = await Promise.all([page.waitForEvent('download'), choose(page, 'Export', format)]);
  return { name: file.suggestedFilename(), text: readFileSync(await file.path(), 'utf8') };
}

test('a corrected name reaches the notes, search, the export and the glossary', async ({
  visit,
  profile,
}) => {
  const page = await openSample(visit, profile);
  await correctLine(page, 'I will send the test plan', (text) => text.replace('the team', 'Szymanski'));
  await expect(notes(page)).toContainText('Szymanski');
  await button(page, 'Add').click();
  await expect.poll(() => profile.settings.glossary).toEqual([{ term: 'Szymanski', aliases: [] }]);
  expect((await download(page, 'Markdown')).text).toMatch(/- \[ \] .*Szymanski/);

  await openSettings(page, 'Language');
  await button(page, 'Edit Szymanski').click();
  await page.getByRole('textbox', { name: /Aliases/ }).fill('希曼斯基');
  await page.keyboard.press('Enter');
  await expect(page.getByText('希曼斯基')).toBeVisible();
  await page.getByRole('searchbox').fill('希曼斯基');
  await page.locator('mark', { hasText: 'Szymanski' }).last().click();
  await expect(transcript(page).locator('[aria-current=true]')).toContainText('Szymanski');
});

test('every format downloads under a legal name, and Copy gives rich text', async ({
  visit,
  profile,
  faults,
}) => {
  const page = await openSample(visit, profile);
  await page.getByRole('textbox', { name: 'Title' }).fill('Q3/Q4: 评审?');
  for (const extension of ['md', 'docx', 'html', 'srt', 'vtt', 'csv', 'json']) {
    const { name, text } = await download(page, `.${extension}`);
    expect(name).toMatch(new RegExp(`^[^/:?]*Q3[^/:?]+Q4[^/:?]+评审[^/:?]*\\.${extension}$`));
    expect(text).toMatch(extension === 'docx' ? /^PK/ : /test plan/);
  }

  await choose(page, 'Copy', 'Include transcript', 'Rich text');
  await expect(page.getByText('Copied')).toBeVisible();
  const html = await page.evaluate(async () =>
    (await (await navigator.clipboard.read())[0].getType('text/html')).text(),
  );
  expect(html).toMatch(/<h1 style=.*评审.*Good morning, everyone/s);
  expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(/^# Q3/);
  // Chromium parses clipboard HTML under the page's policy. It complains of the styles, and keeps them.
  faults.push(...faults.splice(0).filter((fault) => !fault.startsWith('Applying inline style')));
});

test('items are ticked, edited, added and deleted, and each step can be undone', async ({
  visit,
  profile,
}) => {
  const page = await openSample(visit, profile);
  const tick = page.getByRole('checkbox', { name: /test plan/ });
  await tick.click();
  await expect(tick).toBeChecked();
  await page.keyboard.press('Control+z');
  await expect(tick).not.toBeChecked();

  const item = notes(page)
    .getByRole('button', { name: /test plan/, expanded: false })
    .first();
  await page.locator('[data-section=todo] .item-line', { hasText: 'test plan' }).click();
  await expect(notes(page)).toContainText(/Found by rules · \d+% confident/);
  await button(page, 'Edit').click();
  await page.getByRole('textbox', { name: 'Owner' }).fill('Priya');
  await button(page, 'Save').click();
  await expect(item).toContainText('Priya');

  await button(page, 'Add item').click();
  await page.getByRole('textbox', { name: 'Text' }).fill('Works offline');
  await page.getByRole('combobox', { name: 'Kind' }).selectOption('requirement');
  await page.getByRole('textbox', { name: 'Acceptance criteria' }).fill('No network\nNo delay');
  await button(page, 'Save').click();
  await expect(page.locator('[data-section=requirement]')).toContainText(
    /Works offline\s*No networkNo delay/,
  );

  await item.click();
  await button(page, 'Delete').click();
  await expect(tick).toBeHidden();
  await button(page, 'Undo').click();
  await expect(item).toContainText('Priya');

  await choose(page, 'More actions', 'Rewrite notes');
  await expect(page.getByRole('list', { name: 'In progress' })).toBeHidden();
  await expect(item).toContainText('Priya');
  await expect(notes(page)).toContainText('Works offline');
});

test('speakers are renamed and merged; a template reorders the notes', async ({ visit, profile }) => {
  const page = await openSample(visit, profile);
  await button(page, 'Rename David').click();
  await page.getByRole('textbox', { name: 'Name' }).fill('王大卫');
  await page.keyboard.press('Enter');
  await expect(page.locator('[data-section=todo]')).toContainText('王大卫');

  await button(page, 'Rename Helen').click();
  await page.getByRole('dialog').getByRole('button', { name: 'Maria' }).click();
  await button(page, 'Merge').click();
  await expect(page.getByRole('button', { name: /^Rename/ })).toHaveText(['Maria', '王大卫']);
  await expect(page.locator('[data-section=todo]')).not.toContainText('Helen');
  await button(page, 'Undo').click();
  await expect(page.getByRole('button', { name: /^Rename/ })).toHaveText(['Maria', '王大卫', 'Helen']);
  const [{ segments, items }] = await profile.meetings();
  expect(segments.filter(({ speaker }) => speaker === 'Helen')).toHaveLength(4);
  expect(items.find(({ due, text }) => due && /provider/.test(text))).toMatchObject({
    owner: 'Helen',
    edited: false,
  });
  expect(items.find(({ kind }) => kind === 'requirement').quotes[0].speaker).toBe('Helen');

  await choose(page, 'More actions', 'Template', 'Stand-up');
  await expect(notes(page).getByRole('heading').first()).toHaveText('Next');
});

test('dropped files are imported, tagged, and deleted with undo', async ({ visit, profile }) => {
  const page = await visit();
  const files = {
    'broken.srt': '',
    '周会.txt': '张伟：我周五之前把报告发给大家。\n李娜：好的。',
    'planning.vtt': readFileSync(SAMPLE_TRANSCRIPT, 'utf8'),
  };
  const dataTransfer = await page.evaluateHandle((files) => {
    const transfer = new DataTransfer();
    for (const [name, text] of Object.entries(files))
      transfer.items.add(new File([text], name, { lastModified: Date.parse('2024-05-06T12:00') }));
    return transfer;
  }, files);
  await page.getByRole('main').dispatchEvent('dragover', { dataTransfer });
  await expect(page.getByText('Drop to import')).toBeVisible();
  await page.getByRole('main').dispatchEvent('drop', { dataTransfer });
  await expect(page.getByRole('alert')).toContainText('broken.srt');
  await expect(meetingRows(page)).toHaveCount(2);
  await expect(page.getByRole('heading', { name: 'May 6, 2024' })).toBeVisible();
  await expect(transcript(page)).toContainText('Good morning');
  await expect.poll(() => readdirSync(`${profile.home}/uploads`)).toEqual([]);

  await button(page, 'Add tag').click();
  await page.keyboard.type('checkout\n');
  await button(page, '#checkout').click();
  await expect(meetingRows(page)).toHaveCount(1);

  await choose(page, 'More actions', 'Delete meeting');
  await expect(button(page, '#checkout')).toBeHidden();
  await button(page, 'Undo').click();
  await expect(transcript(page)).toContainText('Good morning');
});

test('a long transcript keeps few lines in the page, and search jumps into it', async ({
  visit,
  profile,
}) => {
  await profile.import(profile.file('long.vtt', longTranscript(3000)));
  const page = await visit();
  await page.getByRole('searchbox').fill('2718');
  await page.locator('.hit-match').last().click();
  await expect(transcript(page).getByText('Line 2718 ')).toBeInViewport();
  expect(await transcript(page).getByRole('listitem').count()).toBeLessThan(60);
});

test('a large library fills the sidebar as it is scrolled', async ({ visit, profile }) => {
  const library = new Library(profile.home, new Events());
  library.atomically(() => {
    for (let day = 1; day <= 150; day++) {
      const startedAt = new Date(Date.UTC(2024, 0, day)).toISOString();
      library.meetings.create({
        startedAt,
        date: startedAt.slice(0, 10),
        state: 'ready',
        title: `Day ${day}`,
      });
    }
  });
  library.close();
  const page = await visit();
  await expect(meetingRows(page).first()).toContainText('Day 150');
  expect(await meetingRows(page).count()).toBeLessThan(100);
  await expect(async () => {
    await meetingRows(page).last().scrollIntoViewIfNeeded();
    expect(await meetingRows(page).count()).toBe(150);
  }).toPass();
});

test('a model on a server is checked, and signed while it is on', async ({ visit, profile }) => {
  const server = createServer((_request, response) =>
    response.setHeader('Content-Type', 'application/json').end('{"data":[{"id":"team-model"}]}'),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const host = `127.0.0.1:${server.address().port}`;
  try {
    profile.set({ recordOnly: true });
    const page = await visit();
    await openSettings(page, 'Models');
    await expect(page.getByText(/^Text is sent to/)).toBeHidden();
    await page.getByRole('switch', { name: 'Use a model on a server' }).click();
    await page.getByRole('textbox', { name: 'Address' }).fill(`http://${host}/v1`);
    await button(page, 'Check').click();
    await expect(page.getByRole('combobox', { name: 'Model', exact: true })).toHaveValue('team-model');
    await button(page, 'New recording').click();
    await expect(recordingBar(page)).toContainText(`Text is sent to ${host}`);
  } finally {
    server.close().closeAllConnections();
  }
});
