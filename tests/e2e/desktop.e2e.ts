import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { testModel } from '../support/models.ts';
import { HOTKEYS, launchApp } from './support/desktop-app.ts';
import { expect, test } from './support/fixtures.ts';
import {
  button,
  choose,
  elapsedSeconds,
  meetingRows,
  openSettings,
  passSilentMinutes,
  recordingBar,
  recordUntil,
  transcript,
} from './support/parts.ts';
import { Profile, SAMPLE_TRANSCRIPT } from './support/profile.ts';

const isShown = (app) => app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].isVisible());
const closeWindow = (app) => app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].close());
const answerOpenDialog = (app, filePaths) =>
  app.evaluate(
    ({ dialog }, filePaths) => void (dialog.showOpenDialog = async () => ({ canceled: false, filePaths })),
    filePaths,
  );

test('the hotkey records with the window closed, marks the tray and keeps the computer awake', async ({
  launch,
  profile,
  desk,
}) => {
  profile.set({ recordOnly: true });
  const { app, page } = await launch();
  await app.evaluate(({ Tray }) => {
    const { setImage } = Tray.prototype;
    Tray.prototype.setImage = function (image) {
      setImage.call(this, (globalThis.trayImage = image));
    };
  });
  const system = () =>
    app.evaluate(({ powerSaveBlocker }) => ({
      awake: [0, 1].some((id) => powerSaveBlocker.isStarted(id)),
      marked: /recording/.test(globalThis.trayImage),
    }));
  await closeWindow(app);

  desk.xdotool('key', HOTKEYS.record);
  // Counted from the first audio, since a busy machine opens the microphone late.
  await recordUntil(page, 1);
  const startedAt = await page.evaluate(
    async () => Date.now() - JSON.parse(await jiyao.send('recording.status', {})).value.elapsedMs,
  );
  await recordUntil(page, 4);
  await expect(recordingBar(page)).toContainText('Record only');
  expect(await system()).toEqual({ awake: true, marked: true });
  const [{ id }] = await profile.meetings();
  for (const channel of ['mic', 'system']) {
    expect(readFileSync(join(profile.home, 'audio', id, `${channel}.pcm`)).some((byte) => byte !== 0)).toBe(
      true,
    );
  }
  desk.xdotool('key', HOTKEYS.record);
  const lengthMs = Date.now() - startedAt;

  await expect.poll(system).toEqual({ awake: false, marked: false });
  expect(await isShown(app)).toBe(false);
  const [{ durationMs }] = await profile.meetings();
  expect(Math.abs(durationMs - lengthMs)).toBeLessThan(1500);
});

test('a second launch shows the first, and the commands reach it', async ({ launch, profile, desk }) => {
  profile.set({ recordOnly: true });
  const { app, page, quit } = await launch();
  await closeWindow(app);
  await profile.jiyao();
  await expect.poll(() => isShown(app)).toBe(true);

  await profile.jiyao('toggle-record');
  await recordUntil(page, 1);
  await profile.jiyao('toggle-record');
  await expect(recordingBar(page)).toBeHidden();

  await desk.copy(' \n');
  const [summary] = await Promise.all([app.waitForEvent('window'), profile.jiyao('summarize-clipboard')]);
  await expect(summary.getByText('No text on the clipboard')).toBeVisible();

  await quit();
  await expect(profile.jiyao('toggle-record')).rejects.toMatchObject({
    code: 1,
    stderr: expect.stringContaining('not running'),
  });
});

test('quitting in a meeting asks, and saves the audio and the last keystrokes', async ({
  launch,
  profile,
}) => {
  profile.set({ recordOnly: true });
  const { app, page } = await launch();
  const quitAnswering = (response) =>
    app.evaluate(({ app, dialog }, response) => {
      dialog.showMessageBox = async ({ message }) => ((globalThis.question = message), { response });
      setTimeout(() => app.quit());
    }, response);
  await button(page, 'New recording').click();
  await recordUntil(page, 1);

  await quitAnswering(0);
  await recordUntil(page, 3);
  expect(await app.evaluate(() => globalThis.question)).toBe('A meeting is being recorded');

  await page.getByRole('textbox', { name: 'My notes' }).fill('Ask about the budget');
  await Promise.all([app.waitForEvent('close'), quitAnswering(1)]);
  const [meeting] = await profile.meetings();
  expect(meeting.userNotes).toBe('Ask about the budget');
  expect(meeting.durationMs).toBeGreaterThanOrEqual(3000);
});

test('while a quit is finishing, the tray is gone, the menu is harmless and a launch shows a window', async ({
  desk,
  profile,
}) => {
  const { app, page, quit } = await launchApp(desk, profile);
  await page.getByRole('main').waitFor();
  const seen = await app
    .evaluate(async ({ app, Menu, Tray }) => {
      const seen = { hasTray: true };
      const { destroy } = Tray.prototype;
      Tray.prototype.destroy = function () {
        seen.hasTray = false;
        destroy.call(this);
      };
      // The process stays, as it does while a large library is scrubbed.
      await new Promise((resolve) => Object.assign(app, { exit: resolve }).quit());
      for (const item of Menu.getApplicationMenu().items[0].submenu.items) if (!item.role) item.click();
      process.argv.push('--hidden');
      app.relaunch = ({ args } = { args: process.argv }) => (seen.isHidden = args.includes('--hidden'));
      app.emit('second-instance');
      return seen;
    })
    .finally(quit);
  expect(seen).toEqual({ hasTray: false, isHidden: false });
});

test('a slow engine shows its lag, loses nothing and catches up', async ({ launch, profile }) => {
  test.setTimeout(10 * 60_000);
  profile.useModels((await testModel('speech')).id);
  profile.set({ systemAudio: false });
  const { app, page } = await launch(await profile.microphone());
  await button(page, 'New recording').click();
  const speechWorker = () =>
    app.evaluate(
      ({ app }) =>
        app.getAppMetrics().find(({ name, serviceName }) => /speech-worker/.test(name + serviceName))?.pid,
    );
  await expect.poll(speechWorker).toBeTruthy();
  const pid = await speechWorker();

  process.kill(pid, 'SIGSTOP');
  try {
    await expect(recordingBar(page)).toContainText(/Transcript 00:\d\d behind/, { timeout: 40_000 });
    await expect(page.getByText('Not processed yet')).toBeVisible();
  } finally {
    process.kill(pid, 'SIGCONT');
  }
  await expect(recordingBar(page)).not.toContainText('behind', { timeout: 60_000 });
  await expect(transcript(page)).toContainText(/good morning.*checkout.*test plan/is, { timeout: 60_000 });
});

test('a shortcut that another app holds is reported, with a command to bind', async ({
  launch,
  profile,
  desk,
}) => {
  const rivalProfile = await Profile.create();
  const rival = await launchApp(desk, rivalProfile);
  try {
    await rival.page.getByRole('main').waitFor();
    profile.set({ recordOnly: true });
    const { page } = await launch();
    await expect(page.getByRole('alert')).toContainText('shortcut does not work');
    await button(page, 'Fix shortcut').click();
    await expect(page.locator('code').first()).toContainText(/ toggle-record$/);

    await page.getByRole('button', { name: /Change the shortcut for “Start or stop/ }).click();
    await page.keyboard.press('Control+Alt+J');
    await expect(page.locator('code')).toHaveText([/ summarize-clipboard$/]);
    desk.xdotool('key', 'ctrl+alt+j');
    await expect.poll(() => elapsedSeconds(page)).toBeGreaterThan(0);
  } finally {
    await rival.quit();
    rivalProfile.remove();
  }
});

test('the system’s dialogs import, export PDF and choose folders', async ({ launch, profile }) => {
  const { app, page } = await launch();
  await answerOpenDialog(app, [profile.file('empty.vtt', ''), SAMPLE_TRANSCRIPT]);
  await button(page, 'Import').first().click();
  await expect(page.getByRole('alert')).toContainText('empty.vtt');
  await expect(meetingRows(page)).toHaveCount(1);
  await page.getByRole('textbox', { name: 'Title' }).fill('Q3/Q4: 评审?');

  await app.evaluate(
    ({ dialog }, filePath) => {
      dialog.showSaveDialog = async (_window, options) => (
        (globalThis.offered = options),
        { canceled: false, filePath }
      );
    },
    join(profile.folder, 'notes.pdf'),
  );
  await choose(page, 'Export', 'PDF');
  await expect(page.getByText('Exported')).toBeVisible();
  expect(readFileSync(join(profile.folder, 'notes.pdf'), 'latin1')).toMatch(/^%PDF-.*\/Font/s);
  const { defaultPath, properties } = await app.evaluate(() => globalThis.offered);
  expect(defaultPath).toMatch(/\/[^/:?]*Q3[^/:?]+Q4[^/:?]+评审[^/:?]*\.pdf$/);
  expect(properties).toContain('showOverwriteConfirmation');

  const vault = join(profile.folder, 'vault');
  mkdirSync(vault);
  await answerOpenDialog(app, [vault]);
  await openSettings(page, 'Storage');
  await button(page, 'Choose folder…').click();
  await expect(page.getByText(vault)).toBeVisible();
  await meetingRows(page).click();
  await page.getByRole('textbox', { name: 'Summary' }).fill('We agreed on the website.');
  const exported = () =>
    readdirSync(vault)
      .filter((name) => name.endsWith('.md'))
      .map((name) => readFileSync(join(vault, name), 'utf8'));
  await expect.poll(exported).toEqual([expect.stringContaining('We agreed on the website.')]);

  const autostart = join(profile.env.XDG_CONFIG_HOME, 'autostart/jiyao.desktop');
  await openSettings(page, 'General');
  await page.getByRole('switch', { name: 'Start at login' }).click();
  await expect
    .poll(() => existsSync(autostart) && readFileSync(autostart, 'utf8'))
    .toMatch(/Exec=.* --hidden/);
  await page.getByRole('switch', { name: 'Start at login' }).click();
  await expect.poll(() => existsSync(autostart)).toBe(false);
});

test('the first run says what it will download, and takes a folder instead', async ({ launch, profile }) => {
  test.setTimeout(10 * 60_000);
  const model = await testModel('speech');
  const folder = join(profile.folder, '我的 models');
  mkdirSync(folder);
  profile.file('我的 models/ggml-base.bin', readFileSync(model.path));
  profile.set({ welcomed: false });
  const { app, page } = await launch(await profile.microphone());

  await page.getByRole('button', { name: /^Download \d+ MB/ }).click();
  await expect(page.getByRole('alert')).toBeVisible();
  await answerOpenDialog(app, [folder]);
  await button(page, 'Use a folder I already have…').click();
  await expect(page.getByText('Installed')).toBeVisible();

  await button(page, 'Test').click();
  await expect(page.getByText('Jiyao can hear you.', { exact: true })).toBeVisible();

  await button(page, 'Try the sample meeting').click();
  await expect(transcript(page)).toContainText(/checkout/i, { timeout: 90_000 });
  expect(profile.settings.welcomed).toBe(true);
});

test('a long silence asks whether to stop', async ({ launch, profile }) => {
  profile.set({ recordOnly: true, systemAudio: false });
  const { page } = await launch(await profile.microphone(0));
  const question = page.getByText('Is the meeting over?');
  await button(page, 'New recording').click();
  await passSilentMinutes(page, 6);
  await expect(question).toBeVisible();
  await button(page, 'Keep recording').click();
  await expect(question).toBeHidden();
  await passSilentMinutes(page, 6);
  await button(page, 'Stop recording').click();
  await expect(recordingBar(page)).toBeHidden();
});

test('refused system audio is reported with how to allow it, and the recording goes on', async ({
  launch,
  profile,
}) => {
  profile.set({ recordOnly: true });
  const { app, page } = await launch();
  await app.evaluate(({ session }) =>
    session.defaultSession.setDisplayMediaRequestHandler((_request, answer) => answer(null)),
  );
  await button(page, 'New recording').click();
  await expect(page.getByRole('alert')).toContainText(/System audio is off.*pipewire-pulse/);
  await recordUntil(page, 1);
});
