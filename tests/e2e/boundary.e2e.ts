import { once } from 'node:events';
import { get } from 'node:http';
import { WebSocket } from 'ws';
import { expect, test } from './support/fixtures.ts';

test('the desktop page has the contract and nothing else', async ({ launch, faults }) => {
  const { app, page } = await launch();
  const preferences = await app.evaluate(({ BrowserWindow }) =>
    BrowserWindow.getAllWindows()[0].webContents.getLastWebPreferences(),
  );
  expect(preferences).toMatchObject({ sandbox: true, contextIsolation: true, nodeIntegration: false });
  expect(await page.evaluate(() => [typeof require, typeof process, ...Object.keys(jiyao)])).toEqual([
    'undefined',
    'undefined',
    'send',
    'listen',
  ]);

  const send = (name, input) =>
    page.evaluate(([name, input]) => jiyao.send(name, input).then(JSON.parse), [name, input]);
  expect(await send('constructor', {})).toMatchObject({ ok: false, code: 'unknown-command' });
  expect(await send('meetings.get', { meetingId: '../x' })).toMatchObject({ ok: false, code: 'bad-input' });
  expect(await send('files.append', { uploadId: '../x', bytes: [] })).toMatchObject({ code: 'bad-input' });
  expect(await send('settings.update', { speechModel: '/some/file' })).toMatchObject({ code: 'bad-input' });
  expect((await send('settings.update', { exportFolder: '/some/folder' })).value.exportFolder).toBeNull();

  const camera = page.evaluate(() => navigator.mediaDevices.getUserMedia({ video: true }));
  await expect(camera).rejects.toThrow(/Permission denied/);

  await page.evaluate(() =>
    document.head.append(Object.assign(document.createElement('script'), { text: 'window.ran = true' })),
  );
  expect(await page.evaluate(() => window.ran)).toBeUndefined();
  await expect.poll(() => faults.splice(0)).toEqual([expect.stringContaining('script-src')]);

  expect(await page.evaluate(() => window.open('jiyao://app/#summary'))).toBeNull();
  const refused = app.evaluate(({ BrowserWindow }) => {
    const { webContents } = BrowserWindow.getAllWindows()[0];
    const attempt = new Promise((resolve) =>
      webContents.once('will-navigate', (event) => resolve(event.defaultPrevented)),
    );
    void webContents.executeJavaScript(`location.href = 'jiyao://app/elsewhere'`);
    return attempt;
  });
  expect(await refused).toBe(true);
});

test('main refuses a page that is not its own, even with the preload', async ({ launch }) => {
  const { app } = await launch();
  const reply = await app.evaluate(async ({ app, BrowserWindow }) => {
    const preload = `${app.getAppPath()}/out/preload/index.cjs`;
    const stranger = new BrowserWindow({ show: false, webPreferences: { preload } });
    await stranger.loadURL('data:text/html,');
    return stranger.webContents.executeJavaScript(`jiyao.send('meetings.list', {}).then(JSON.parse)`);
  });
  expect(reply).toMatchObject({ ok: false, code: 'bad-sender' });
});

test('the browser host wants its token, its Host and its Origin', async ({ serve }) => {
  const { url } = await serve();
  const { origin, port, pathname, hostname } = new URL(url);
  const request = async (path, headers = {}) =>
    (await once(get({ host: hostname, port, path, headers }), 'response'))[0].resume();
  const status = async (path, headers = {}) => (await request(path, headers)).statusCode;

  expect(hostname).toBe('127.0.0.1');
  expect((await request(pathname)).headers['content-security-policy']).toContain("default-src 'none'");
  expect(await status(pathname)).toBe(200);
  expect(await status('/')).toBe(403);
  expect(await status(`/${'x'.repeat(pathname.length - 2)}/`)).toBe(403);
  expect(await status(pathname, { Host: `other.invalid:${port}` })).toBe(403);
  expect(await status(pathname, { Origin: 'http://other.invalid' })).toBe(403);
  expect(await status(`${pathname}assets/../../main/cli.js`)).toBe(404);
  expect(await status(`${pathname}audio/..%2Fsettings.json`)).toBe(404);

  const connect = async (path, from) => {
    const socket = new WebSocket(`ws://127.0.0.1:${port}${path}`, { origin: from });
    await once(socket, 'open');
    return socket;
  };
  await expect(connect('/socket', origin)).rejects.toThrow('403');
  await expect(connect(`${pathname}socket`, 'http://other.invalid')).rejects.toThrow('403');
  const socket = await connect(`${pathname}socket`, origin);
  socket.send('not a call');
  await once(socket, 'close');
  expect(await status(pathname)).toBe(200);
});

test('without a display, plain jiyao says why and serves', async ({ serve, profile }) => {
  test.skip(process.platform !== 'linux', 'Only Linux can lack a display.');
  Object.assign(profile.env, { DISPLAY: '', WAYLAND_DISPLAY: '' });
  const { url, messages } = await serve([]);
  await expect.poll(messages).toContain('there is no display');
  expect((await fetch(url)).status).toBe(200);
});
