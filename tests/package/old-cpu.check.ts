import { execFile, spawnSync } from 'node:child_process';
import { cpSync, readFileSync } from 'node:fs';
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

const hasAvx2 = process.platform === 'linux' && /\bavx2\b/.test(readFileSync('/proc/cpuinfo', 'utf8'));

/** Node on a CPU of 2008, which has no AVX. */
const OLD_NODE = [QEMU, '-cpu', 'Nehalem', process.execPath];

const run = async ([program, ...args], env = {}) =>
  (await promisify(execFile)(program, args, { env: { ...process.env, ...env } })).stdout;

function expectOldInstructions(instructions) {
  expect(instructions).toContain('SSSE3');
  expect(instructions).not.toContain('AVX');
}

/** Gives the instructions that Whisper used. */
async function expectText(node) {
  // Two variants show that there is a choice. All fourteen take minutes.
  const built = await buildPortableSpeech(join(PACKAGE_ROOT, 'build', 'two-variants'), ['sse42', 'haswell']);
  const folder = scratchFolder();
  cpSync(dirname(built), folder, { recursive: true });

  const script = [join(import.meta.dirname, 'native-parts.ts'), (await testModel('speech')).path];
  const result = JSON.parse(
    await run([...node, ...script], { JIYAO_SPEECH_ADDON: join(folder, 'speech.node') }),
  );
  expect(result).toMatchObject({ sum: 2, isSpeech: true, text: expect.stringMatching(/^\s*yes/i) });
  return result.instructions;
}

test('a CPU with AVX2 turns a recording into text', async ({ skip }) => {
  skip(!hasAvx2, 'it needs Linux on a CPU with AVX2');
  const instructions = await expectText([process.execPath]);
  expect(instructions).toContain('AVX2');
  expect(instructions).not.toContain('AVX512');
});

test('so does one without AVX', async ({ skip }) => {
  skip(!canEmulate, NO_EMULATOR);
  expectOldInstructions(await expectText(OLD_NODE));
});

test('llama.cpp finds a variant for it too', async ({ skip }) => {
  skip(!canEmulate, NO_EMULATOR);
  const folder = join(packageFolder('@node-llama-cpp/linux-x64'), 'bins/linux-x64');
  const load = `const llama = require(process.argv[1] + '/llama-addon.node');
    llama.loadBackends(process.argv[1]);
    llama.systemInfo()`;
  expectOldInstructions(await run([...OLD_NODE, '--print', load, folder]));
});
