import { once } from 'node:events';
import { readFileSync, symlinkSync, mkdirSync } from 'node:fs';
import { createServer } from 'node:http';
import { basename, join } from 'node:path';
import { evaluationData, noEvaluationData } from '../support/folders.ts';
import { testModel } from '../support/models.ts';
import { expect, test } from './support/fixtures.ts';
import { button, meetingRows, notes, transcript } from './support/parts.ts';

/** A server that passes nothing on, and lists what it was asked for. */
async function deadEnd() {
  const asked = [];
  const server = createServer(({ url }, response) => (asked.push(url), response.writeHead(404).end()));
  server.on('connect', ({ url }, socket) => (asked.push(url), socket.destroy()));
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return { asked, url: `http://127.0.0.1:${server.address().port}` };
}

test('a whole meeting in the desktop app asks nothing of the network', async ({ launch, profile }) => {
  test.skip(noEvaluationData, 'The speaker model is one of the models that must be present.');
  test.setTimeout(10 * 60_000);
  mkdirSync(profile.env.JIYAO_MODELS);
  for (const path of [(await testModel('speech')).path, evaluationData('models', 'campplus-zh-en.onnx')])
    symlinkSync(path, join(profile.env.JIYAO_MODELS, basename(path)));
  // Chromium and the workers both follow these, so whatever either would send ends here.
  const { asked, url } = await deadEnd();
  const names = ['all_proxy', 'http_proxy', 'https_proxy', 'HF_ENDPOINT'];
  Object.assign(profile.env, Object.fromEntries(names.map((name) => [name, url])), {
    no_proxy: '',
    NO_PROXY: '',
    XDG_CURRENT_DESKTOP: '',
  });

  const { app, page } = await launch(await profile.microphone());
  const route = await app.evaluate(({ session }) =>
    session.defaultSession.resolveProxy('https://any.invalid'),
  );
  expect(route).toBe(`PROXY ${new URL(url).host}`);
  await button(page, 'New recording').click();
  await page.getByRole('textbox', { name: 'My notes' }).fill('Mispeled wordz here ');
  await expect(transcript(page)).toContainText(/checkout/i, { timeout: 300_000 });
  await button(page, 'Stop').click();
  await expect.poll(async () => (await profile.meetings())[0].state, { timeout: 300_000 }).toBe('ready');
  const pdf = join(profile.folder, 'notes.pdf');
  await app.evaluate(
    ({ dialog }, filePath) => void (dialog.showSaveDialog = async () => ({ filePath })),
    pdf,
  );
  const [{ id: meetingId }] = await profile.meetings();
  await page.evaluate((input) => jiyao.send('host.saveExport', input), {
    meetingId,
    format: 'pdf',
    transcript: true,
  });
  expect(readFileSync(pdf, 'latin1')).toMatch(/^%PDF/);
  expect(asked).toEqual([]);

  // The same watch does see the spell checker, once that is turned on.
  await app.evaluate(({ session: { defaultSession } }, dictionaries) => {
    defaultSession.setSpellCheckerDictionaryDownloadURL(dictionaries);
    defaultSession.setSpellCheckerLanguages(['en-GB']);
  }, `${url}/`);
  await expect.poll(() => asked).toContainEqual(expect.stringMatching(/\.bdic$/));
});

const MARKUP =
  '<img src=x class=alive> <b class=alive>bold</b> [link](https://example.invalid) ![](x) **stars**';

test('markup in a file’s name, a title, a speaker, a line, the clipboard or a model’s answer stays text on every screen', async ({
  launch,
  profile,
}) => {
  const said = `I will send the ${MARKUP} budget by Friday.`;
  const segments = [{ startMs: 0, endMs: 4000, speaker: MARKUP, text: said }];
  const item = {
    kind: 'todo',
    text: said,
    owner: MARKUP,
    evidence: [1],
    acceptanceCriteria: [MARKUP],
    modules: [MARKUP],
  };
  const meeting = {
    title: MARKUP,
    summary: MARKUP,
    userNotes: MARKUP,
    tags: [MARKUP],
    topics: [{ title: MARKUP, startMs: 0, segmentId: 1 }],
    segments: segments.map((line) => ({ ...line, id: 1 })),
    items: [item],
  };
  await profile.import(profile.file('meeting.json', JSON.stringify(meeting)));
  const model = createServer((_, response) => {
    const choices = [{ delta: { content: said }, finish_reason: 'stop' }];
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    response.end(`data: ${JSON.stringify({ choices })}\n\ndata: [DONE]\n\n`);
  });
  await once(model.listen(0, '127.0.0.1').unref(), 'listening');
  profile.set({
    remoteModel: { enabled: true, url: `http://127.0.0.1:${model.address().port}/v1`, model: 'any' },
  });
  const { app, page } = await launch();
  async function staysText(place) {
    await expect(place).toContainText('<img src=x class=alive>');
    await expect(place.page().locator('.alive, img[src=x], a[href*="example.invalid"]')).toHaveCount(0);
    await expect(
      place
        .page()
        .locator('strong, b')
        .filter({ hasText: /^stars$/ }),
    ).toHaveCount(0);
  }

  await staysText(meetingRows(page));
  await meetingRows(page).click();
  await staysText(notes(page));
  await staysText(transcript(page));
  await page.getByRole('searchbox').fill('budget');
  await staysText(page.getByRole('main'));
  await button(page, 'Tasks').click();
  await staysText(page.getByRole('main'));
  await button(page, 'Ask').click();
  for (const question of [
    'What did we say about the budget?',
    'List the todos',
    'Draft a follow-up email',
    'Who talked most?',
  ]) {
    await page.getByRole('textbox', { name: 'Your question' }).fill(question);
    await button(page, 'Send').click();
    await staysText(page.locator('.ask-turn').filter({ hasText: question }));
  }
  await staysText(page.locator('.ask-model').first());
  await page.evaluate(
    (name) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([], name));
      document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
    },
    `${MARKUP.slice(0, 23)}.txt`,
  );
  await staysText(page.locator('.toasts'));

  await app.evaluate(({ clipboard }, text) => clipboard.writeText(text), `${said} It is late. We wait.`);
  const [summary] = await Promise.all([
    app.waitForEvent('window'),
    page.evaluate(() => jiyao.send('host.summarizeClipboard', {})),
  ]);
  await staysText(summary.locator('.summary-body'));
});
