import { execFile, spawnSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { buildPortableSpeech } from '../../scripts/build-speech.js';
import { packageFolder } from '../../scripts/project.js';
import { PACKAGE_ROOT } from '../../src/main/paths.ts';
import { scratchFolder } from '../support/folders.ts';
import { testModel } from '../support/models.ts';

const QEMU = 'qemu-x86_64';
const canEmulate = process.arch === 'x64' && spawnSync(QEMU, ['--version']).status === 0;
const NO_EMULATOR = `it needs x64 Linux and ${QEMU} (Debian: qemu-user)`;

/** Node on a CPU of 2008, which has no AVX. */
const oldNode = async (args, env = {}) =>
  (
    await promisify(execFile)(QEMU, ['-cpu', 'Nehalem', process.execPath, ...args], {
      env: { ...process.env, ...env },
    })
  ).stdout;

function expectOldInstructions(instructions) {
  expect(instructions).toContain('SSSE3');
  expect(instructions).not.toContain('AVX');
}

test('an old CPU turns a recording into text', async ({ skip }) => {
  skip(!canEmulate, NO_EMULATOR);
  // One variant that this CPU can run and one that would crash it. All fourteen take minutes.
  const built = await buildPortableSpeech(join(PACKAGE_ROOT, 'build', 'two-variants'), ['sse42', 'haswell']);
  const folder = scratchFolder();
  cpSync(dirname(built), folder, { recursive: true });

  const script = [join(import.meta.dirname, 'native-parts.ts'), (await testModel('speech')).path];
  const result = JSON.parse(await oldNode(script, { JIYAO_SPEECH_ADDON: join(folder, 'speech.node') }));
  expect(result).toMatchObject({ sum: 2, isSpeech: true, text: expect.stringMatching(/yes/i) });
  expectOldInstructions(result.instructions);
});

test('llama.cpp finds a variant for it too', async ({ skip }) => {
  skip(!canEmulate, NO_EMULATOR);
  const folder = join(packageFolder('@node-llama-cpp/linux-x64'), 'bins/linux-x64');
  const load = `const llama = require(process.argv[1] + '/llama-addon.node');
    llama.loadBackends(process.argv[1]);
    llama.systemInfo()`;
  expectOldInstructions(await oldNode(['--print', load, folder]));
});
