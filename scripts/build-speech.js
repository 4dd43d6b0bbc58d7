// Keeps a folder with the speech addon and its libraries up to date, for this computer or for an installer.
import { createHash } from 'node:crypto';
import * as fs from 'node:fs/promises';
import { cpus } from 'node:os';
import { basename, join } from 'node:path';
import { ROOT, SetUpError } from './project.js';
import { isInstalled, requireTools, speechSources, withCompiler } from './speech-compiler.js';

/** @import { Compile } from './speech-compiler.js' */
/** @typedef {{ name: string, compiler: string, option: string, target: string }} Gpu */

const CUDA = { name: 'CUDA', compiler: 'nvcc', option: 'GGML_CUDA', target: 'ggml-cuda' };
const VULKAN = { name: 'Vulkan', compiler: 'glslc', option: 'GGML_VULKAN', target: 'ggml-vulkan' };
const LOADABLE_WITHOUT_CPU = { GGML_BACKEND_DL: true, GGML_CPU: false, GGML_CPU_ALL_VARIANTS: false };

/**
 * Those whose toolkit is present. A Mac needs none: Metal is part of every build there.
 * @type {(gpus: Gpu[]) => Gpu[]}
 */
const buildable = (gpus) =>
  process.platform === 'darwin' || process.env.JIYAO_BUILD_GPU === 'off'
    ? []
    : gpus.filter(({ compiler }) => isInstalled(compiler));

/**
 * Puts the files in the folder's place, whole. A running Jiyao keeps the ones that it has loaded.
 * @type {(folder: string, files: string[]) => Promise<void>}
 */
async function replaceFolder(folder, files) {
  const next = `${folder}.${process.pid}`;
  await fs.mkdir(next, { recursive: true });
  for (const file of files) await fs.copyFile(file, join(next, basename(file)));
  try {
    await fs.rm(folder, { recursive: true, force: true });
    await fs.rename(next, folder);
  } catch {
    await fs.rm(next, { recursive: true });
    throw new SetUpError(`${folder} is in use. Quit Jiyao and try again.`);
  }
}

/**
 * Adds the first backend that builds. The CPU's files are already in place, whatever happens here.
 * @type {(compile: Compile, gpus: Gpu[], folder: string) => Promise<void>}
 */
async function addGpu(compile, gpus, folder) {
  for (const gpu of gpus) {
    console.error(`Building its ${gpu.name} backend (once; many minutes; JIYAO_BUILD_GPU=off skips it)…`);
    const onlyThis = Object.fromEntries(gpus.map((other) => [other.option, other === gpu]));
    try {
      const files = await compile([gpu.target], { ...LOADABLE_WITHOUT_CPU, ...onlyThis });
      const backend = files.filter((file) => basename(file).includes(gpu.target));
      return await replaceFolder(join(folder, 'gpu'), backend);
    } catch (error) {
      if (!(error instanceof SetUpError)) throw error;
      const log = join(folder, `${gpu.target}.log`);
      await fs.writeFile(log, error.message);
      console.error(`The ${gpu.name} backend did not build (${log}). Speech works without it.`);
    }
  }
}

/**
 * Builds unless the folder is current, and gives the addon's path.
 * @param {{ folder: string, cpu: string, gpus: Gpu[], notice: string }} build
 * @param {(compile: Compile) => Promise<string[]>} compileForCpu
 * @returns {Promise<string>}
 */
async function update({ folder, cpu, gpus, notice }, compileForCpu) {
  const hash = createHash('sha256').update(JSON.stringify([process.platform, process.arch, cpu, gpus]));
  for (const file of speechSources()) hash.update(await fs.readFile(file));
  const [stampFile, stamp] = [join(folder, 'stamp'), hash.digest('hex')];

  if ((await fs.readFile(stampFile, 'utf8').catch(() => '')) !== stamp) {
    requireTools();
    console.error(notice);
    await withCompiler(async (compile) => {
      await replaceFolder(folder, await compileForCpu(compile));
      await fs.writeFile(stampFile, stamp);
      await addGpu(compile, gpus, folder);
    });
  }
  return join(folder, 'speech.node');
}

/**
 * A global install is often read-only; the addon then goes to the user's cache.
 * @returns {Promise<string>}
 */
async function buildFolder() {
  try {
    await fs.access(ROOT, fs.constants.W_OK);
    return join(ROOT, 'build');
  } catch {
    const { default: envPaths } = await import('env-paths');
    return envPaths('jiyao', { suffix: '' }).cache;
  }
}

/**
 * The quick build, with the instructions of this CPU only.
 * @returns {Promise<string>}
 */
export async function buildSpeech() {
  const gpus = buildable([CUDA, VULKAN]);
  const folder = join(await buildFolder(), 'speech');
  const notice = 'Building the speech engine for this CPU (once; a minute or two)…';
  // A loadable backend needs ggml as a library that it can share with the addon.
  return update({ folder, cpu: cpus()[0]?.model ?? '', gpus, notice }, (compile) =>
    compile(['speech'], { BUILD_SHARED_LIBS: gpus.length > 0 }),
  );
}

/**
 * The build for installers. It leaves out CUDA, whose libraries are larger than the rest of the app.
 * @param {string} folder
 * @param {string[]} [variants] ggml's names for the CPU variants to build; all of them by default
 * @returns {Promise<string>}
 */
export function buildPortableSpeech(folder, variants) {
  const targets = variants?.map((name) => `ggml-cpu-${name}`) ?? ['ggml'];
  const notice = 'Building the speech engine for other computers (several minutes)…';
  return update({ folder, cpu: targets.join(), gpus: buildable([VULKAN]), notice }, async (compile) => {
    // With the CPU turned on, the addon would depend on every variant.
    await compile(['speech'], { JIYAO_PORTABLE: true, GGML_CPU: false });
    return compile(targets, { GGML_CPU: true, GGML_CPU_ALL_VARIANTS: true });
  });
}
