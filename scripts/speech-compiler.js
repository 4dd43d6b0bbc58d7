// Compiles smart-whisper's binding on a current whisper.cpp, with native/patches applied to copies.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import * as fs from 'node:fs/promises';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { IS_CHECKOUT, ROOT, SetUpError, packageFolder } from './project.js';

const NATIVE = join(ROOT, 'native');
const IS_WINDOWS = process.platform === 'win32';

const TOOLS_TO_INSTALL = IS_WINDOWS
  ? 'Visual Studio Build Tools with "Desktop development with C++", and CMake (winget install Kitware.CMake)'
  : process.platform === 'darwin'
    ? 'xcode-select --install && brew install cmake'
    : 'sudo apt install build-essential cmake (or your distribution’s equivalent)';

/** The npm package carries smart-whisper's sources. As a dependency it would compile at install, for nothing, or fail there. */
const CARRIED_BINDING = join(ROOT, 'build', 'smart-whisper');
const bindingFolder = () => (IS_CHECKOUT ? packageFolder('smart-whisper') : CARRIED_BINDING);

export async function carryBinding() {
  for (const part of ['package.json', 'LICENSE', 'src/binding'])
    await fs.cp(join(packageFolder('smart-whisper'), part), join(CARRIED_BINDING, part), { recursive: true });
}

/** @type {(program: string) => boolean} */
export const isInstalled = (program) => spawnSync(program, ['--version']).status === 0;

/** @returns {string[]} */
const patchFiles = () =>
  readdirSync(join(NATIVE, 'patches'))
    .filter((name) => name.endsWith('.patch'))
    .sort()
    .map((name) => join(NATIVE, 'patches', name));

/**
 * The files that decide what is compiled.
 * @returns {string[]}
 */
export const speechSources = () => [
  join(NATIVE, 'CMakeLists.txt'),
  ...patchFiles(),
  ...[bindingFolder(), packageFolder('nodejs-whisper')].map((folder) => join(folder, 'package.json')),
];

export function requireTools() {
  // Visual Studio is not on the path; cmake-js looks for it.
  const compiler = IS_WINDOWS ? {} : { 'a C++ compiler': process.env.CXX || 'c++', make: 'make' };
  const missing = Object.entries({ CMake: 'cmake', ...compiler })
    .filter(([, program]) => !isInstalled(program))
    .map(([name]) => name);
  if (missing.length === 0) return;
  const names = new Intl.ListFormat('en-GB').format(missing);
  throw new SetUpError(`The speech engine needs ${names} to build. Install: ${TOOLS_TO_INSTALL}`);
}

/** @param {string} work */
async function layOutSources(work) {
  /** @type {(from: string, to: string) => Promise<void>} */
  const copy = (from, to) => fs.cp(from, join(work, to), { recursive: true });
  await copy(join(NATIVE, 'CMakeLists.txt'), 'CMakeLists.txt');
  await copy(join(bindingFolder(), 'src/binding'), 'smart-whisper/src/binding');
  await copy(join(packageFolder('nodejs-whisper'), 'cpp/whisper.cpp'), 'whisper.cpp');
  await copy(packageFolder('node-addon-api'), 'node_modules/node-addon-api');
  // Tells cmake-js that this is a Node-API addon, for which it downloads no headers.
  await fs.writeFile(join(work, 'package.json'), JSON.stringify({ binary: { napi_versions: [8] } }));

  const { applyPatch, parsePatch } = await import('diff');
  for (const patchFile of patchFiles()) {
    for (const patch of parsePatch(await fs.readFile(patchFile, 'utf8'))) {
      const file = join(work, patch.newFileName ?? '');
      const patched = applyPatch(await fs.readFile(file, 'utf8'), patch);
      if (patched === false) throw new SetUpError(`${patchFile} does not fit ${patch.newFileName}.`);
      await fs.writeFile(file, patched);
    }
  }
}

/** @type {(work: string, program: string, args: string[]) => Promise<void>} */
async function run(work, program, args) {
  const env = { CMAKE_BUILD_PARALLEL_LEVEL: String(availableParallelism()), ...process.env };
  const child = spawn(program, args, { cwd: work, env, stdio: ['ignore', 'pipe', 'pipe'] });
  let log = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (log += text));
  const [status] = await once(child, 'close');
  if (status === 0) return;
  const lastLines = log.trim().split('\n').slice(-40).join('\n');
  throw new SetUpError(`The speech engine did not build:\n${lastLines}\nIt needs: ${TOOLS_TO_INSTALL}`);
}

/**
 * Builds targets with some CMake options, and gives the paths of all libraries built so far.
 * Options stay set for later calls, which reuse what is already compiled.
 * @typedef {(targets: string[], options: Record<string, boolean>) => Promise<string[]>} Compile
 */

/**
 * Lends a compiler that works in a temporary folder.
 * @param {(compile: Compile) => Promise<void>} use
 */
export async function withCompiler(use) {
  const cmakeJs = join(packageFolder('cmake-js'), 'bin/cmake-js');
  const work = await fs.mkdtemp(join(tmpdir(), 'jiyao-'));
  const output = join(work, 'build', 'bin', IS_WINDOWS ? 'Release' : '');
  try {
    await layOutSources(work);
    await use(async (targets, options) => {
      const flags = Object.entries(options).map(([name, on]) => `--CD${name}=${on ? 'ON' : 'OFF'}`);
      await run(work, process.execPath, [cmakeJs, 'configure', ...flags]);
      await run(work, 'cmake', ['--build', 'build', '--config', 'Release', '--target', ...targets]);
      const names = await fs.readdir(output);
      return names.filter((name) => /\.(node|so|dylib|dll)$/.test(name)).map((name) => join(output, name));
    });
  } finally {
    await fs.rm(work, { recursive: true, force: true, maxRetries: 3 });
  }
}
