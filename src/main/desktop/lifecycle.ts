import { join } from 'node:path';
import { app, dialog } from 'electron';
import { z } from 'zod';
import { APP_ID } from '../../shared/app-id.ts';
import { toProblem } from '../../shared/errors.ts';
import { LAUNCH_ACTIONS, NOT_RUNNING, type LaunchAction } from '../../shared/launch-action.ts';
import { homeFolder } from '../paths.ts';
import { registerScheme } from './boundary.ts';
import { startDesktop } from './desktop.ts';

const actions = Object.keys(LAUNCH_ACTIONS) as LaunchAction[];
const SecondLaunch = z.object({ action: z.enum(actions).nullable() }).catch({ action: null });

/** One instance for each library. A later launch hands its request to the first and ends. */
export function runDesktop(): void {
  // The lock belongs to this folder.
  app.setPath('userData', join(homeFolder(), 'desktop'));
  const action = actions.find((name) => process.argv.includes(LAUNCH_ACTIONS[name])) ?? null;
  if (!app.requestSingleInstanceLock({ action })) return app.exit(0);
  if (action) return app.exit(NOT_RUNNING);

  // Windows shows notifications only under the id of the installer's shortcut.
  if (process.platform === 'win32' && !process.defaultApp) app.setAppUserModelId(APP_ID);
  registerScheme();
  const started = app.whenReady().then(startDesktop);
  started.catch((error: unknown) => {
    dialog.showErrorBox('Jiyao cannot start', toProblem(error).message);
    app.exit(1);
  });
  app.on('second-instance', (_event, _argv, _folder, data) => {
    void started.then((desktop) => desktop[SecondLaunch.parse(data).action ?? 'showWindow']());
  });
  app.on('activate', () => void started.then((desktop) => desktop.showWindow()));
}
