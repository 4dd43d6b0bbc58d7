import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { AxeBuilder } from '@axe-core/playwright';
import { isoDay } from '../../src/main/agent/intent/periods.ts';
import { createAssistant } from '../../src/main/assistant.ts';
import { fillLibrary } from '../agent/library.ts';
import { expect, test } from './support/fixtures.ts';
import { button, choose, meetingRows, recordingBar, transcript } from './support/parts.ts';

test.beforeEach(({ profile }) => {
  const { library } = createAssistant({ home: profile.home });
  fillLibrary(library, isoDay(new Date()));
  library.close();
  profile.set({ myName: 'Ana Ruiz', recordOnly: true });
});

async function ask(page, question) {
  await page.locator('.ask textarea').fill(question);
  await page.keyboard.press('Enter');
  const turn = page.locator('.ask-turn').last();
  await expect(turn.locator('.ask-question')).toHaveText(question);
  await turn.locator('.ask-foot').waitFor();
  return turn;
}

test('an answer leads to the moment, and a change can be undone', async ({ visit }) => {
  const page = await visit();
  await page.keyboard.press('Control+j');
  const found = await ask(page, 'what was the rate limit of the gateway?');
  await found.getByRole('button', { name: /Checkout sync/ }).click();
  await expect(transcript(page).getByText('Fifty calls a second.')).toBeVisible();
  await expect(button(page, 'All meetings')).toHaveAttribute('aria-pressed', 'true');

  await ask(page, 'mark the release notes as done');
  const tick = page.getByRole('checkbox', { name: /release notes/ });
  await expect(tick).toBeChecked();
  await button(page, 'Undo').click();
  await expect(tick).not.toBeChecked();

  const download = page.waitForEvent('download');
  await (await ask(page, 'export the retro as Word')).getByRole('button', { name: 'Save' }).click();
  expect((await download).suggestedFilename()).toMatch(/February retro.*\.docx$/);
});

test('a reload keeps a running answer, which goes on streaming', async ({ visit, profile }) => {
  let reply;
  const server = createServer(
    (_request, response) => (reply = response.writeHead(200, { 'content-type': 'text/event-stream' })),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  profile.set({
    remoteModel: { enabled: true, url: `http://127.0.0.1:${server.address().port}/v1`, model: 'any' },
  });
  const page = await visit();
  await button(page, 'Ask').click();
  const turn = await ask(page, 'what was the rate limit of the gateway?');
  await expect.poll(() => Boolean(reply)).toBe(true);
  await page.reload();
  await expect(turn).toContainText('Fifty calls a second.');
  reply.write(
    `data: ${JSON.stringify({ choices: [{ delta: { content: 'The rate limit is fifty calls a second. It' } }] })}\n\n`,
  );
  await expect(turn.locator('.ask-model')).toContainText('The rate limit is fifty calls a second.');
  await button(page, 'Stop').click();
  await expect(turn).toContainText('Stopped');
  server.close().closeAllConnections();
});

test('Tasks lists open todos by owner and date, and a series shows what is still open', async ({ visit }) => {
  const page = await visit();
  await button(page, 'Tasks').click();
  await expect(page.locator('.task-group').first()).toHaveText('Ana Ruiz 2');
  await button(page, 'By date').click();
  await expect(page.locator('.task-group')).toHaveText(['Overdue 1', 'Next seven days 4', 'Later 1']);
  await page.getByRole('checkbox', { name: /load test/ }).click();
  await expect(page.locator('.task-group').nth(1)).toHaveText('Next seven days 3');
  await meetingRows(page).filter({ hasText: 'Checkout sync' }).first().click();
  await page.getByText('Still open from earlier meetings · 1').click();
  await expect(page.locator('.still-open')).toContainText('Who pays for refunds?');
});

test('the desktop app records when asked, and stops only on a click', async ({ launch }) => {
  const { page } = await launch();
  await button(page, 'Ask').click();
  await ask(page, 'start recording');
  await expect(recordingBar(page)).toBeVisible();
  const turn = await ask(page, 'stop recording');
  await expect(recordingBar(page)).toBeVisible();
  await turn.getByRole('button', { name: 'Stop recording' }).click();
  await expect(recordingBar(page)).toBeHidden();
});

test('`jiyao ask` starts and stops the recording of the running app', async ({ launch, profile, desk }) => {
  const { page } = await launch();
  Object.assign(profile.env, desk.env);
  await profile.jiyao('ask', 'start recording');
  await expect(recordingBar(page)).toBeVisible();
  await profile.jiyao('ask', 'stop recording');
  expect(await profile.jiyao('ask', 'is it recording?')).toContain('A meeting is being recorded.');
  await profile.jiyao('ask', 'stop recording', '--yes');
  await expect(recordingBar(page)).toBeHidden();
});

test('the desktop app saves a list as a file', async ({ launch, profile }) => {
  const { app, page } = await launch();
  const file = profile.file('todos.csv', '');
  await app.evaluate(
    ({ session }, path) =>
      session.defaultSession.on('will-download', (_event, item) => item.setSavePath(path)),
    file,
  );
  await button(page, 'Ask').click();
  await (await ask(page, 'export my todos to a spreadsheet')).getByRole('button', { name: 'Save' }).click();
  await expect.poll(() => readFileSync(file, 'utf8')).toContain('Write the release notes,Ana Ruiz');
});

test('Diagnostics shows the steps, and runs a tool from its form', async ({ visit }) => {
  const page = await visit();
  await button(page, 'Ask').click();
  await ask(page, 'my todos');
  await choose(page, 'Ask options', 'Diagnostics');
  await expect(page.getByRole('row', { name: /list_items/ })).toContainText(/1.*ms.*0%Closed/);
  await expect(page.getByRole('list', { name: 'Transitions' })).toContainText('analyzing → toolCalling');
  await page.getByLabel('topic').fill('refunds');
  await button(page, 'Run').click();
  await expect(page.getByRole('region', { name: 'Result' })).toContainText('Who pays for refunds');
});

for (const [interfaceLanguage, theme] of [
  ['en', 'light'],
  ['zh-CN', 'dark'],
]) {
  test(`axe finds nothing serious in answers and tasks: ${interfaceLanguage}, ${theme}`, async ({
    visit,
    profile,
  }) => {
    profile.set({ interfaceLanguage, theme });
    const page = await visit();
    for (const link of await page.locator('.ask-links button').all()) await link.click();
    for (const question of [
      'who talked the most',
      '写一下本周周报',
      'who mentioned refunds',
      'summarize the checkout sync',
    ])
      await ask(page, question);
    const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
    const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
    expect(serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
  });
}
