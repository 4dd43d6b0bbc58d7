import { execFile, spawnSync } from 'node:child_process';
import { cpSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { buildCheckout } from '../../scripts/build-checkout.js';
import { buildPortableSpeech } from '../../scripts/build-speech.js';
import { PACKAGE_ROOT } from '../../src/main/paths.ts';
import { scratchFolder } from '../support/folders.ts';
import { testModel } from '../support/models.ts';

const QEMU = 'qemu-x86_64';
const canEmulate = process.arch === 'x64' && spawnSync(QEMU, ['--version']).status === 0;

test('a CPU without AVX gets its own variant, and every engine runs on it', async ({ skip }) => {
  skip(!canEmulate, `it needs x64 Linux and ${QEMU} (Debian: qemu-user)`);
  buildCheckout();
  // One variant that this CPU can run and one that would crash it. All fourteen take minutes.
  const built = await buildPortableSpeech(join(PACKAGE_ROOT, 'build', 'two-variants'), ['sse42', 'haswell']);
  const folder = scratchFolder();
  cpSync(dirname(built), join(folder, 'speech'), { recursive: true });

  // A child process would leave the emulator, so the workers are started through it too.
  const oldNode = join(folder, 'node');
  const preload = 'data:text/javascript,process.execPath=process.env.OLD_NODE';
  writeFileSync(
    oldNode,
    `#!/bin/sh\nexec ${QEMU} -cpu Nehalem "${process.execPath}" --import ${preload} "$@"\n`,
    { mode: 0o755 },
  );
  const env = {
    ...process.env,
    OLD_NODE: oldNode,
    JIYAO_HOME: join(folder, 'home'),
    JIYAO_SPEECH_ADDON: join(folder, 'speech', 'speech.node'),
  };
  const jiyao = async (...args) =>
    (await promisify(execFile)(oldNode, [join(PACKAGE_ROOT, 'out/main/cli.js'), ...args], { env })).stdout;

  const report = await jiyao('doctor');
  expect(report).toMatch(/whisper\.cpp: .*SSSE3/);
  expect(report).not.toMatch(/whisper\.cpp: .*AVX/);

  const clip = join(import.meta.dirname, '../fixtures/speech/yes.opus');
  const { path } = await testModel('speech');
  const notes = await jiyao(
    'notes',
    clip,
    '--speech-model',
    path,
    '--notes-model',
    'none',
    '--language',
    'en',
    '--format',
    'json',
  );
  expect(JSON.parse(notes).segments[0].text).toMatch(/yes/i);
});
