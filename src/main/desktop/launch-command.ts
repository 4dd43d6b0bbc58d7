import { app } from 'electron';

/** The program and arguments that start this copy of the app. */
export function launchCommand(...args: string[]): [string, ...string[]] {
  // An AppImage runs from a mount point that changes with each start.
  const program = process.env.APPIMAGE ?? process.execPath;
  return process.defaultApp ? [program, app.getAppPath(), ...args] : [program, ...args];
}

/** The same, for a desktop's shortcut settings or an autostart file. */
export function launchCommandLine(argument: string): string {
  const quote = (word: string): string =>
    process.platform === 'win32' ? `"${word}"` : `"${word.replaceAll(/["$`\\]/g, '\\$&')}"`;
  return launchCommand(argument)
    .map((word) => (/^[\w./-]+$/.test(word) ? word : quote(word)))
    .join(' ');
}
