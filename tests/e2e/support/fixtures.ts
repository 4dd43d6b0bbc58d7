import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { chromium, expect, test as base, type Page } from '@playwright/test';
import { launchApp, type DesktopApp } from './desktop-app.ts';
import { CHROMIUM, noBrowser, noDesktop, Screen } from './machine.ts';
import { CLI, fakeMicrophone, Profile } from './profile.ts';

interface Fixtures {
  profile: Profile;
  launch(microphone?: string): Promise<DesktopApp>;
  /** Runs `jiyao serve`, or the given arguments. */
  serve(args?: string[]): Promise<{ url: string; messages(): string; stop(): Promise<void> }>;
  /** Serves the profile and opens it in Chromium. */
  visit(options?: { microphone?: string; switches?: string[] }): Promise<Page>;
}

const told = new Set<string>();

/** The list of results names a skipped test, but not the reason. */
function skipWithout(reason: string): void {
  if (reason && !told.has(reason)) console.warn(`Skipped: ${reason}.`);
  told.add(reason);
  base.skip(reason !== '', reason);
}

/** Any uncaught error or breach of the content security policy fails the test. */
function watch(page: Page, faults: string[]): void {
  page.on('pageerror', (error) => faults.push(error.stack ?? error.message));
  page.on(
    'console',
    (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()),
  );
}

export const test = base.extend<Fixtures & { faults: string[] }, { desk: Screen }>({
  desk: [
    // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
    async ({}, provide) => {
      const desk = noDesktop ? undefined : await Screen.open();
      await provide(desk!);
      desk?.close();
    },
    { scope: 'worker' },
  ],

  // oxlint-disable-next-line no-empty-pattern
  profile: async ({}, provide) => {
    const profile = await Profile.create();
    await provide(profile);
    profile.remove();
  },

  // oxlint-disable-next-line no-empty-pattern
  faults: async ({}, provide) => {
    const faults: string[] = [];
    await provide(faults);
    expect(faults).toEqual([]);
  },

  launch: async ({ desk, profile, faults }, provide) => {
    skipWithout(noDesktop);
    const launched: DesktopApp[] = [];
    await provide(async (microphone) => {
      const desktop = await launchApp(desk, profile, microphone);
      launched.push(desktop);
      watch(desktop.page, faults);
      desktop.app.on('window', (page) => page.url().startsWith('jiyao:') && watch(page, faults));
      await desktop.page.getByRole('main').waitFor();
      return desktop;
    });
    for (const desktop of launched) await desktop.quit();
  },

  serve: async ({ profile }, provide) => {
    const stops: (() => Promise<void>)[] = [];
    await provide(async (args = ['serve']) => {
      const child = spawn(process.execPath, [CLI, ...args], { env: { ...process.env, ...profile.env } });
      const ended = once(child, 'exit');
      const stop = async () => void (child.kill('SIGINT'), await ended);
      stops.push(stop);
      let messages = '';
      child.stderr.on('data', (text) => (messages += text));
      const [url] = await Promise.race([once(createInterface(child.stdout), 'line'), ended]);
      expect(url, messages).toEqual(expect.stringMatching(/^http:/));
      return { url, messages: () => messages, stop };
    });
    for (const stop of stops) await stop();
  },

  visit: async ({ serve, faults }, provide) => {
    skipWithout(noBrowser);
    const browsers = [];
    await provide(async ({ microphone, switches = [] } = {}) => {
      const args = [...fakeMicrophone(microphone), ...switches];
      const [{ url }, browser] = await Promise.all([
        serve(),
        chromium.launch({ executablePath: CHROMIUM, args }),
      ]);
      browsers.push(browser);
      const context = await browser.newContext({
        viewport: { width: 1240, height: 800 },
        locale: 'en-US',
        permissions: ['microphone', 'clipboard-read', 'clipboard-write'],
      });
      context.on('page', (page) => watch(page, faults));
      const page = await context.newPage();
      await page.goto(url);
      await page.getByRole('main').waitFor();
      return page;
    });
    for (const browser of browsers) await browser.close();
  },
});

export { expect };
