import { _electron, type ElectronApplication, type Page } from '@playwright/test';
import { PACKAGE_ROOT } from '../../../src/main/paths.ts';
import { ELECTRON, type Screen } from './machine.ts';
import { fakeMicrophone, type Profile } from './profile.ts';

export const HOTKEYS = { record: 'ctrl+alt+shift+r', summarize: 'ctrl+alt+shift+s' };

export interface DesktopApp {
  app: ElectronApplication;
  page: Page;
  /** As the system does at logout: a recording is saved without a question. */
  quit(): Promise<void>;
}

export async function launchApp(screen: Screen, profile: Profile, microphone?: string): Promise<DesktopApp> {
  Object.assign(profile.env, screen.env);
  // Naming the executable keeps Playwright from adding switches that hide throttling.
  const app = await _electron.launch({
    executablePath: ELECTRON,
    args: [PACKAGE_ROOT, ...fakeMicrophone(microphone)],
    env: { ...(process.env as Record<string, string>), ...profile.env },
    colorScheme: null,
  });
  const child = app.process();
  const ended = new Promise((resolve) => child.once('exit', resolve));
  return {
    app,
    page: await app.firstWindow(),
    quit: async () => {
      child.kill('SIGTERM');
      // Electron 25's Node can spin at exit, after the app has closed (nodejs/node#47748).
      const stuck = setTimeout(() => child.kill('SIGKILL'), 20_000);
      await ended;
      clearTimeout(stuck);
    },
  };
}
