import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import type { Command } from 'commander';
import { JiyaoError, toProblem } from '../../../shared/errors.ts';
import { LAUNCH_ACTIONS, NOT_RUNNING } from '../../../shared/launch-action.ts';
import type { Assistant } from '../../assistant.ts';
import { PACKAGE_ROOT } from '../../paths.ts';
import { interrupted } from '../interrupt.ts';
import { serve } from './serve.ts';

/** An app that ends with an error this soon never opened. */
const STARTING_MS = 5000;

const noDesktop = (why: string): JiyaoError =>
  new JiyaoError('no-desktop', `The desktop app cannot open: ${why}.`);

function findElectron(): string {
  const entry = createRequire(import.meta.url)
    .resolve.paths('electron')
    ?.map((folder) => join(folder, 'electron', 'index.js'))
    .find((file) => existsSync(file));
  if (!entry) throw noDesktop('Electron is not installed');
  if (!process.env.ELECTRON_OVERRIDE_DIST_PATH && !existsSync(join(dirname(entry), 'dist'))) {
    console.error('Downloading Electron…');
  }
  // Loading the package does that, and prints to the standard output that is kept for results.
  const { stdout } = spawnSync(process.execPath, ['-e', 'console.log(require(process.argv[1]))', entry], {
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const executable = stdout.trim().split('\n').at(-1)!;
  if (!existsSync(executable)) throw noDesktop('Electron could not be downloaded');
  return executable;
}

export async function runApp(...args: string[]): Promise<void> {
  const { DISPLAY, WAYLAND_DISPLAY } = process.env;
  if (process.platform === 'linux' && !DISPLAY && !WAYLAND_DISPLAY) throw noDesktop('there is no display');
  // An installer's command runs on the app's own executable, which this variable turns into Node.
  const { ELECTRON_RUN_AS_NODE: _runAsNode, ...env } = process.env;
  const [program, ...folder] = process.versions.electron
    ? [process.execPath]
    : [findElectron(), PACKAGE_ROOT];
  const app = spawn(program, [...folder, ...args], { env, stdio: ['ignore', 'ignore', 'pipe'] });
  const startedAt = performance.now();
  let lastWords = '';
  app.stderr.setEncoding('utf8').on('data', (text: string) => (lastWords = text.trim() || lastWords));
  if (process.env.JIYAO_DEBUG) app.stderr.pipe(process.stderr);
  void interrupted().then(() => app.kill('SIGTERM'));

  const [status, signal] = (await once(app, 'close')) as [number | null, string | null];
  if (status === NOT_RUNNING)
    throw new JiyaoError('not-running', 'The app is not running. Start it with `jiyao`.');
  if (status === 0 || app.killed) return;
  const why =
    lastWords
      .split('\n')
      .at(-1)!
      .replace(/^\[.*?\] */, '')
      .replace(/\.$/, '') ||
    (signal ?? `status ${status}`);
  throw performance.now() - startedAt < STARTING_MS
    ? noDesktop(why)
    : new JiyaoError('app-ended', `The app ended: ${why}.`);
}

export function addDesktop(program: Command, assistant: Assistant): void {
  program
    // As a default at all times it would swallow mistyped commands.
    .command('open', { isDefault: process.argv.length <= 2 })
    .description('open the desktop app, or serve where it cannot open (the same as plain `jiyao`)')
    .action(async () => {
      try {
        await runApp();
      } catch (error) {
        const { code, message } = toProblem(error);
        if (code !== 'no-desktop') throw error;
        console.error(message);
        await serve(program, assistant);
      }
    });
  program
    .command(LAUNCH_ACTIONS.toggleRecording)
    .description('tell the running app to start or stop recording')
    .action(() => runApp(LAUNCH_ACTIONS.toggleRecording));
  program
    .command(LAUNCH_ACTIONS.summarizeClipboard)
    .description('tell the running app to summarize the clipboard')
    .action(() => runApp(LAUNCH_ACTIONS.summarizeClipboard));
}
