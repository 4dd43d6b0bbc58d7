// Brings a checkout up to date: dependencies, then the bundle.
import { spawnSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { IS_CHECKOUT, ROOT, SetUpError, modernNode, packageFolder } from './project.js';

/** @type {(path: string) => number} */
const modified = (path) => statSync(join(ROOT, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;

/**
 * @param {string} doing
 * @param {string} command
 * @param {string[]} args
 * @param {boolean} shell
 */
function run(doing, command, args, shell) {
  console.error(`${doing}…`);
  // Standard output is kept for results.
  const { status } = spawnSync(command, args, { cwd: ROOT, stdio: ['ignore', 2, 2], shell });
  if (status !== 0) throw new SetUpError(`${doing} failed.`);
}

export function buildCheckout() {
  if (!IS_CHECKOUT) return;

  if (modified('node_modules/.package-lock.json') < modified('package-lock.json')) {
    // No dependency's install script is needed: smart-whisper's would compile a build that Jiyao never loads.
    const args = ['install', '--no-save', '--ignore-scripts', '--include=dev', '--loglevel=error'];
    run('Installing dependencies', 'npm', args, process.platform === 'win32');
  }

  const sources = readdirSync(join(ROOT, 'src'), { recursive: true, encoding: 'utf8' }).map((file) =>
    join('src', file),
  );
  const newest = Math.max(...[...sources, 'package.json', 'electron.vite.config.ts'].map(modified));
  if (modified('out/main/cli.js') < newest) {
    const electronVite = join(packageFolder('electron-vite'), 'bin/electron-vite.js');
    run('Building Jiyao', modernNode(), [electronVite, 'build', '--logLevel', 'error'], false);
  }
}
