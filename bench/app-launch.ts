import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { chromium, type Page } from '@playwright/test';
import { ELECTRON, type Screen } from '../tests/e2e/support/machine.ts';
import { fakeMicrophone, type Profile } from '../tests/e2e/support/profile.ts';
import { percentile, type Row } from './report.ts';

const PROBES = readFileSync(new URL('./app-probes.js', import.meta.url), 'utf8');
const EMPTY_APP = `const { app, BrowserWindow } = require('electron');
  app.whenReady().then(() => new BrowserWindow({ width: 1240, height: 800 }).loadURL('data:text/html,Hello'));`;
const SETTLE_MS = 2500;

/** The entry of an app that shows what Electron itself costs. */
export const emptyApp = (profile: Profile): string => profile.file('empty.cjs', EMPTY_APP);

export function timing(work: string, values: number[], share: number, limitMs: number): Row {
  const [figure, worst] = [percentile(values, share), Math.max(...values)];
  return {
    work,
    jiyao: `${Math.round(figure)} ms (slowest of ${values.length}: ${Math.round(worst)} ms)`,
    target: `${limitMs} ms`,
    met: figure <= limitMs,
  };
}

interface Started {
  pid: number;
  log(): string;
  quit(): Promise<void>;
}

export function startElectron(screen: Screen, profile: Profile, args: string[]): Started {
  const child = spawn(ELECTRON, args, {
    env: { ...process.env, ...profile.env, ...screen.env },
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  const ended = once(child, 'exit');
  let log = '';
  child.stderr.on('data', (text) => (log += text));
  return {
    pid: child.pid!,
    log: () => log,
    quit: async () => {
      child.kill('SIGTERM');
      await ended;
    },
  };
}

export interface Running {
  page: Page;
  launchedAt: number;
  quit(): Promise<void>;
}

/** Attaches only once the app is up, since a debugger slows the start. */
export async function open(
  screen: Screen,
  profile: Profile,
  app: string,
  microphone?: string,
): Promise<Running> {
  const launchedAt = Date.now();
  const args = [app, '--remote-debugging-port=0', ...fakeMicrophone(microphone)];
  const { log, quit } = startElectron(screen, profile, args);
  try {
    await sleep(SETTLE_MS);
    const browser = await chromium.connectOverCDP(/ws:\S+/.exec(log())![0], { noDefaults: true });
    const [context] = browser.contexts();
    const page = context!.pages()[0] ?? (await context!.waitForEvent('page'));
    await page.waitForLoadState();
    await page.evaluate(`{${PROBES}}`);
    return { page, launchedAt, quit };
  } catch (error) {
    await quit();
    throw error;
  }
}

export const usableMs = async ({ page, launchedAt }: Running): Promise<number> =>
  (await page.evaluate<number>('probes.usableAt()')) - launchedAt;
