import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { app } from 'electron';
import { toProblem } from '../../shared/errors.ts';
import type { Assistant } from '../assistant.ts';
import { launchCommand, launchCommandLine } from './launch-command.ts';

const AT_LOGIN = '--hidden';

export const wasStartedAtLogin = (): boolean =>
  process.argv.includes(AT_LOGIN) ||
  (process.platform === 'darwin' && app.getLoginItemSettings().wasOpenedAtLogin);

/** Electron has login items for macOS and Windows only; Linux desktops read an autostart file. */
function setStartAtLogin(openAtLogin: boolean): void {
  const [path, ...args] = launchCommand(AT_LOGIN);
  if (process.platform !== 'linux') return app.setLoginItemSettings({ openAtLogin, path, args });
  const file = join(app.getPath('appData'), 'autostart', 'jiyao.desktop');
  if (!openAtLogin) return rmSync(file, { force: true });
  const command = launchCommandLine(AT_LOGIN).replaceAll(/[%\\]/g, '$&$&');
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, `[Desktop Entry]\nType=Application\nName=Jiyao\nExec=${command}\n`);
}

export function followLoginSetting({ settings, events }: Assistant): void {
  let applied = settings.get().startAtLogin;
  events.on('settings.changed', ({ startAtLogin }) => {
    if (startAtLogin === applied) return;
    applied = startAtLogin;
    try {
      setStartAtLogin(startAtLogin);
    } catch (error) {
      events.emit('notice', { level: 'error', ...toProblem(error) });
    }
  });
}
