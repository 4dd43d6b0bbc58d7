import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { NO_HUB } from '../support/assistant.ts';

const LAUNCHER = join(import.meta.dirname, '../../bin/jiyao.js');
const BUNDLE = join(import.meta.dirname, '../../out/main/cli.js');

/** The real command, as its own process. `output` grows while it runs. */
export function launch({ home, modelFolder, folder }, ...args) {
  const env = { ...process.env, JIYAO_HOME: home, JIYAO_MODELS: modelFolder, HF_ENDPOINT: NO_HUB };
  const child = spawn(process.execPath, [LAUNCHER, ...args], { env, cwd: folder });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'])
    child[name].setEncoding('utf8').on('data', (text) => (output[name] += text));
  onTestFinished(() => void child.kill('SIGKILL'));
  return { child, output, done: once(child, 'close').then(([status]) => ({ status, ...output })) };
}

export function jiyao(places, ...args) {
  const { child, done } = launch(places, ...args);
  child.stdin.end();
  return done;
}

/** Quicker, for commands that need no speech engine. */
export const commandIn =
  (home, cwd = home) =>
  (...args) =>
    spawnSync(process.execPath, [BUNDLE, ...args], {
      cwd,
      encoding: 'utf8',
      env: { ...process.env, JIYAO_HOME: home },
    });

export const jsonLines = (text) =>
  text
    .split('\n')
    .slice(0, -1)
    .map((line) => JSON.parse(line));
export const listed = async (places) => JSON.parse((await jiyao(places, 'list', '--format', 'json')).stdout);
