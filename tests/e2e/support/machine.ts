import { execFileSync, spawn, spawnSync, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { PACKAGE_ROOT } from '../../../src/main/paths.ts';

const which = (program: string): string =>
  spawnSync('which', [program], { encoding: 'utf8' }).stdout?.trim() ?? '';

const electronFolder =
  process.env.ELECTRON_OVERRIDE_DIST_PATH ?? join(PACKAGE_ROOT, 'node_modules/electron/dist');
export const ELECTRON = join(electronFolder, 'electron');
export const CHROMIUM = which('chromium');

const missingTools = ['Xvfb', 'openbox', 'trayer', 'xdotool', 'xclip'].filter((program) => !which(program));

/** Why the desktop app cannot be driven here, or an empty string. */
export const noDesktop = !existsSync(ELECTRON)
  ? 'Electron for Linux is not installed: run `npx install-electron`, or set ELECTRON_OVERRIDE_DIST_PATH'
  : missingTools.length > 0
    ? `these programs are missing: ${missingTools.join(', ')}`
    : '';
export const noBrowser = CHROMIUM ? '' : '`chromium` is not on the PATH';

/** An X screen of its own, with a window manager and a tray, so that no key or click reaches the real desktop. */
export class Screen {
  readonly env: Record<string, string>;
  readonly #programs: ChildProcess[];

  constructor(server: ChildProcess, display: string) {
    // Without a session bus the tray icon is a plain X window, and no notification leaves this screen.
    this.env = {
      DISPLAY: display,
      WAYLAND_DISPLAY: '',
      XDG_SESSION_TYPE: 'x11',
      DBUS_SESSION_BUS_ADDRESS: 'disabled:',
    };
    this.#programs = [server];
  }

  static async open(): Promise<Screen> {
    const server = spawn(
      'Xvfb',
      ['-displayfd', '1', '-screen', '0', '1440x900x24', '-nolisten', 'tcp', '-noreset'],
      {
        stdio: ['ignore', 'pipe', 'ignore'],
      },
    );
    const [number] = await once(server.stdout, 'data');
    const screen = new Screen(server, `:${String(number).trim()}`);
    process.once('exit', () => screen.close());
    // A window that appears while the window manager is still starting may never be shown.
    await once(screen.start('openbox', '--startup', 'echo ready').stdout!, 'data');
    screen.start('trayer', '--edge', 'top', '--align', 'left', '--widthtype', 'request');
    screen.xdotool('search', '--sync', '--onlyvisible', '--class', 'trayer');
    return screen;
  }

  start(program: string, ...args: string[]): ChildProcess {
    const child = spawn(program, args, {
      env: { ...process.env, ...this.env },
      stdio: ['pipe', 'pipe', 'ignore'],
    });
    this.#programs.push(child);
    return child;
  }

  xdotool(...args: string[]): string {
    return this.#run('xdotool', args);
  }

  /** As another program's Copy does. */
  async copy(text: string): Promise<void> {
    const xclip = this.start('xclip', '-selection', 'clipboard');
    xclip.stdin!.end(text);
    await once(xclip, 'exit');
  }

  paste(): string {
    return this.#run('xclip', ['-selection', 'clipboard', '-out']);
  }

  /** Opens the tray's menu with the mouse, and picks its nth enabled entry. */
  async pickFromTray(nth: number): Promise<void> {
    this.xdotool('mousemove', '14', '14', 'click', '3');
    await sleep(700);
    this.xdotool('key', '--delay', '80', ...Array<string>(nth).fill('Down'), 'Return');
  }

  close(): void {
    for (const program of this.#programs.toReversed()) program.kill();
  }

  #run(program: string, args: string[]): string {
    return execFileSync(program, args, {
      env: { ...process.env, ...this.env },
      encoding: 'utf8',
      timeout: 10_000,
    });
  }
}
