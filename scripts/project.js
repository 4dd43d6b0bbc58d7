// Set-up runs before anything is installed, on the system's Node (20 or later): plain JavaScript only.
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = dirname(dirname(fileURLToPath(import.meta.url)));

/** A checkout has sources to build; an installed package comes with its bundle. */
export const IS_CHECKOUT = existsSync(join(ROOT, 'src'));

/** A set-up failure whose message tells the user what to do. */
export class SetUpError extends Error {}

/**
 * Where a dependency lies, whatever its `exports` hide.
 * @param {string} name
 * @returns {string}
 */
export function packageFolder(name) {
  const candidates = createRequire(import.meta.url).resolve.paths(name) ?? [];
  const folder = candidates.map((parent) => join(parent, name)).find((path) => existsSync(path));
  if (!folder) throw new SetUpError(`The package ${name} is missing. Install Jiyao again.`);
  return folder;
}

/**
 * Node 24: this process's own, or the one that npm installed with the dependencies.
 * @returns {string}
 */
export function modernNode() {
  if (Number.parseInt(process.versions.node) >= 24) return process.execPath;
  const { platform, arch } = process;
  const system =
    platform === 'win32' ? 'win' : platform === 'darwin' && arch === 'arm64' ? 'bin-darwin' : platform;
  try {
    return join(packageFolder(`node-${system}-${arch}`), 'bin', platform === 'win32' ? 'node.exe' : 'node');
  } catch {
    throw new SetUpError(`Jiyao needs Node 24 or later on ${platform} ${arch}; this is ${process.version}.`);
  }
}

/**
 * @param {unknown} error
 * @returns {never}
 */
export function exitOnSetUpError(error) {
  if (!(error instanceof SetUpError)) throw error;
  console.error(`jiyao: ${error.message}`);
  process.exit(1);
}
