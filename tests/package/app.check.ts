// What `npm run package` left in release/, tried on a copy away from the checkout.
import { execFile } from 'node:child_process';
import { globSync, readdirSync, readFileSync } from 'node:fs';
import * as fs from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { promisify } from 'node:util';
import { extractAll } from '@electron/asar';
import { flipFuses, FuseV1Options, FuseVersion, getCurrentFuseWire } from '@electron/fuses';
import { _electron } from '@playwright/test';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { LICENCES_FILE } from '../../packaging/licences.ts';
import { PACKAGE_ROOT } from '../../src/main/paths.ts';
import { scratchFolder } from '../support/folders.ts';
import { testModel } from '../support/models.ts';

const LAYOUT = {
  linux: { built: 'linux*-unpacked', resources: 'resources', program: 'jiyao-desktop', command: 'bin/jiyao' },
  win32: { built: 'win*-unpacked', resources: 'resources', program: 'Jiyao.exe', command: 'bin/jiyao.cmd' },
  darwin: {
    built: 'mac*',
    resources: 'Jiyao.app/Contents/Resources',
    program: 'Jiyao.app/Contents/MacOS/Jiyao',
  },
}[process.platform];
const BINARY = /\.(node|so|dylib|dll|exe)$/;
const OTHER_ELECTRON = 'the package was made around the Electron in ELECTRON_OVERRIDE_DIST_PATH';

const run = promisify(execFile);
let app, contents, files, settings;

beforeAll(async () => {
  const [built] = globSync(join('release', LAYOUT.built), { cwd: PACKAGE_ROOT });
  if (!built) throw new Error('There is no package. Run `npm run package -- --dir` first.');
  const folder = await fs.mkdtemp(join(tmpdir(), 'jiyao 安装 '));
  [app, contents] = [join(folder, 'app'), join(folder, 'contents')];
  await fs.cp(join(PACKAGE_ROOT, built), app, { recursive: true, verbatimSymlinks: true });
  extractAll(join(app, LAYOUT.resources, 'app.asar'), contents);
  files = readdirSync(contents, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(contents, join(entry.parentPath, entry.name)).replaceAll('\\', '/'));
  const [speech, notes] = [await testModel('speech'), await testModel('notes')];
  settings = { welcomed: true, speechModel: speech.id, notesModel: notes.id };
  return () => fs.rm(folder, { recursive: true, force: true, maxRetries: 5 });
});

async function newUser() {
  const home = scratchFolder();
  await fs.writeFile(join(home, 'settings.json'), JSON.stringify(settings));
  return { cwd: home, env: { ...process.env, JIYAO_HOME: home, JIYAO_SPEECH_ADDON: '', LANGUAGE: 'en_US' } };
}

async function expectNotesOfSample(program, ...first) {
  const user = await newUser();
  const jiyao = async (...args) => (await run(program, [...first, ...args], user)).stdout;
  expect(await jiyao('doctor')).not.toContain('PROBLEM');
  const sample = join(contents, 'resources/samples/planning-meeting.opus');
  const { id, items } = JSON.parse(await jiyao('notes', sample, '--format', 'json'));
  expect(items).toContainEqual(
    expect.objectContaining({ kind: 'todo', text: expect.stringMatching(/test plan/i) }),
  );

  // These load the packages that are read only when needed.
  await jiyao('export', id, '--format', 'docx', '--out', 'notes.docx');
  await fs.writeFile(
    join(user.cwd, '周会.txt'),
    '李雷：韩梅，请你周五之前把測試計劃写完。\n韩梅：好的，我来写。\n',
  );
  const notes = await jiyao('notes', 'notes.docx', '周会.txt', '--notes-model', 'none', '--format', 'json');
  expect(notes).toMatch(/test plan.*\n.*"kind":"todo"/i);
  expect(await jiyao('ask', '韩梅有哪些待办？')).toContain('韩梅');
}

test('it holds no sources, and no binaries for other computers', () => {
  expect(files.filter((file) => /\.(ts|map|c|cc|cpp|patch|bundle)$/.test(file))).toEqual([]);
  const others = ['linux', 'darwin', 'mac', 'win', 'win32', 'x64', 'arm64', 'armv7l', 'ia32'].filter(
    (name) =>
      name !== process.arch &&
      !process.platform.replace('darwin', 'mac').startsWith(name) &&
      name !== process.platform,
  );
  const foreign = new RegExp(`\\b(${others.join('|')})\\b|cuda|musl|mingw`);
  expect(files.filter((file) => BINARY.test(file) && foreign.test(file))).toEqual([]);
});

test('speech has a variant for old CPUs and for new ones', () => {
  const variants = files.filter((file) => /^build\/speech\/.*ggml-cpu-/.test(file)).join();
  for (const name of process.arch === 'x64' ? ['x64', 'haswell', 'icelake'] : ['apple_m1', 'apple_m4'])
    expect(variants).toContain(`ggml-cpu-${name}.`);
});

test('what was built here names no folder of this machine', () => {
  const folders = [join(PACKAGE_ROOT, '.'), join(tmpdir(), 'jiyao-')];
  const spellings = folders.flatMap((folder) => [folder, folder.replaceAll('\\', '/')]);
  const tells = (file) => spellings.some((folder) => readFileSync(join(contents, file)).includes(folder));
  expect(files.filter((file) => !file.startsWith('node_modules/') && tells(file))).toEqual([]);
});

test('the licences name every package', () => {
  const licences = readFileSync(join(app, LAYOUT.resources, LICENCES_FILE), 'utf8');
  const names = files.flatMap((file) => file.match(/.*node_modules\/((?:@[^/]+\/)?[^/]+)\//)?.[1] ?? []);
  const wanted = new Set([...names, 'react', 'zod', '@fontsource-variable/inter']);
  expect([...wanted].filter((name) => !licences.includes(`${name} `))).toEqual([]);
  expect(licences).toContain('GNU GENERAL PUBLIC LICENSE');
});

test('the executable cannot be debugged or given other code', async () => {
  const wire = await getCurrentFuseWire(join(app, LAYOUT.program));
  const isOn = (name) => String.fromCharCode(wire[FuseV1Options[name]]) === '1';
  expect(isOn('RunAsNode')).toBe(process.platform !== 'darwin');
  expect(['EnableNodeCliInspectArguments', 'EnableNodeOptionsEnvironmentVariable'].filter(isOn)).toEqual([]);
  expect(['OnlyLoadAppFromAsar', 'EnableEmbeddedAsarIntegrityValidation'].every(isOn)).toBe(true);
});

test('its contents turn the sample into notes', () =>
  expectNotesOfSample(process.execPath, join(contents, 'out/main/cli.js')));

test('so does its command', async ({ skip }) => {
  skip(!LAYOUT.command, 'this system’s installer has no command');
  skip(Boolean(process.env.ELECTRON_OVERRIDE_DIST_PATH), OTHER_ELECTRON);
  const shell = process.platform === 'win32' ? ['cmd', '/c', 'call'] : [];
  await expectNotesOfSample(...shell, join(app, LAYOUT.command));
});

test('so does its window', async ({ skip }) => {
  skip(Boolean(process.env.ELECTRON_OVERRIDE_DIST_PATH), OTHER_ELECTRON);
  const executablePath = join(app, LAYOUT.program);
  // Playwright drives it through the inspector.
  await flipFuses(executablePath, {
    version: FuseVersion.V1,
    resetAdHocDarwinSignature: process.platform === 'darwin',
    [FuseV1Options.EnableNodeCliInspectArguments]: true,
  });
  const desktop = await _electron.launch({ executablePath, ...(await newUser()) });
  onTestFinished(() => desktop.close());
  const page = await desktop.firstWindow();
  await page
    .getByRole('button', { name: /sample/i })
    .first()
    .click();
  await page
    .locator('[data-section=todo]')
    .filter({ hasText: /test plan/i })
    .waitFor({ timeout: 300_000 });
});
