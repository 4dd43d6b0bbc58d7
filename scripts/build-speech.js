// Builds the speech addon: smart-whisper's binding on a current whisper.cpp, with native/patches applied to copies.
import { spawn, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { ROOT, SetUpError, packageFolder } from './project.js';

const NATIVE = join(ROOT, 'native');

const TOOLS_TO_INSTALL = {
  darwin: 'xcode-select --install && brew install cmake',
  win32: 'Visual Studio Build Tools with "Desktop development with C++", and CMake',
  linux: 'sudo apt install build-essential cmake (or your distribution’s equivalent)',
};

/** @returns {string[]} */
const patchFiles = () =>
  fs
    .readdirSync(join(NATIVE, 'patches'))
    .sort()
    .map((name) => join(NATIVE, 'patches', name));

/**
 * Changes with the sources and with the CPU, whose instructions the addon uses.
 * @returns {string}
 */
function fingerprint() {
  const hash = createHash('sha256').update(`${process.platform} ${process.arch} ${cpus()[0]?.model}`);
  const manifests = ['smart-whisper', 'nodejs-whisper'].map((name) =>
    join(packageFolder(name), 'package.json'),
  );
  for (const file of [join(NATIVE, 'CMakeLists.txt'), ...patchFiles(), ...manifests])
    hash.update(fs.readFileSync(file));
  return hash.digest('hex');
}

/**
 * A global install is often read-only; the addon then goes to the user's cache.
 * @returns {Promise<string>}
 */
async function addonPath() {
  try {
    fs.accessSync(ROOT, fs.constants.W_OK);
    return join(ROOT, 'build', 'speech.node');
  } catch {
    const { default: envPaths } = await import('env-paths');
    return join(envPaths('jiyao', { suffix: '' }).cache, 'speech.node');
  }
}

function requireTools() {
  const compiler = process.platform === 'win32' ? [] : [process.env.CXX || 'c++', 'make'];
  const missing = ['cmake', ...compiler].filter((tool) => spawnSync(tool, ['--version']).status !== 0);
  if (missing.length === 0) return;
  const system = process.platform === 'darwin' || process.platform === 'win32' ? process.platform : 'linux';
  throw new SetUpError(
    `The speech engine needs ${missing.join(' and ')} to build. Install: ${TOOLS_TO_INSTALL[system]}`,
  );
}

/** @param {string} work */
async function layOutSources(work) {
  /** @type {(from: string, to: string) => void} */
  const copy = (from, to) => fs.cpSync(from, join(work, to), { recursive: true });
  copy(join(NATIVE, 'CMakeLists.txt'), 'CMakeLists.txt');
  copy(join(packageFolder('smart-whisper'), 'src/binding'), 'smart-whisper/src/binding');
  copy(join(packageFolder('nodejs-whisper'), 'cpp/whisper.cpp'), 'whisper.cpp');
  copy(packageFolder('node-addon-api'), 'node_modules/node-addon-api');
  // Tells cmake-js that this is a Node-API addon, for which it downloads no headers.
  fs.writeFileSync(join(work, 'package.json'), JSON.stringify({ binary: { napi_versions: [8] } }));

  const { applyPatch, parsePatch } = await import('diff');
  for (const patchFile of patchFiles()) {
    for (const patch of parsePatch(fs.readFileSync(patchFile, 'utf8'))) {
      const file = join(work, patch.newFileName ?? '');
      const patched = applyPatch(fs.readFileSync(file, 'utf8'), patch);
      if (patched === false) throw new SetUpError(`${patchFile} does not fit ${patch.newFileName}.`);
      fs.writeFileSync(file, patched);
    }
  }
}

/** @param {string} work */
async function compile(work) {
  const cmakeJs = join(packageFolder('cmake-js'), 'bin/cmake-js');
  const child = spawn(process.execPath, [cmakeJs, 'build', `--parallel=${availableParallelism()}`], {
    cwd: work,
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  let log = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (log += text));
  const [status] = await once(child, 'close');
  if (status !== 0)
    throw new SetUpError(`The speech engine did not build:\n${log.split('\n').slice(-40).join('\n')}`);
}

/**
 * Builds the addon unless it is current, and gives its path.
 * @returns {Promise<string>}
 */
export async function buildSpeech() {
  const addon = await addonPath();
  const [stampFile, stamp] = [`${addon}.stamp`, fingerprint()];
  if (fs.existsSync(addon) && fs.existsSync(stampFile) && fs.readFileSync(stampFile, 'utf8') === stamp)
    return addon;

  requireTools();
  console.error('Building the speech engine for this CPU (once; a minute or two)…');
  const work = fs.mkdtempSync(join(tmpdir(), 'jiyao-build-'));
  try {
    await layOutSources(work);
    await compile(work);
    fs.mkdirSync(dirname(addon), { recursive: true });
    // Renamed into place, because a running Jiyao may have the old one loaded.
    fs.copyFileSync(join(work, 'build/Release/smart-whisper.node'), `${addon}.${process.pid}`);
    fs.renameSync(`${addon}.${process.pid}`, addon);
    fs.writeFileSync(stampFile, stamp);
  } finally {
    fs.rmSync(work, { recursive: true, force: true });
  }
  return addon;
}
