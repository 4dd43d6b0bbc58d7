import { join } from 'node:path';
import {
  app,
  BrowserWindow,
  nativeTheme,
  Notification,
  type BrowserWindowConstructorOptions,
} from 'electron';
import { SUMMARY_WINDOW } from '../../shared/summary-window.ts';
import { PACKAGE_ROOT, resourcePath } from '../paths.ts';
import { PAGE_URL } from './boundary.ts';
import { wasStartedAtLogin } from './login.ts';

const SUMMARY_FRAME = {
  width: 480,
  height: 420,
  minWidth: 380,
  minHeight: 260,
  alwaysOnTop: true,
  fullscreenable: false,
};

const looks = (): BrowserWindowConstructorOptions => ({
  title: app.name,
  icon: resourcePath('icons', 'app.png'),
  backgroundColor: nativeTheme.shouldUseDarkColors ? '#1b1b1d' : '#ffffff',
  autoHideMenuBar: true,
});

function bringForward(window: BrowserWindow): void {
  if (window.isMinimized()) window.restore();
  window.show();
  window.focus();
}

/** The main window lives as long as the app, because its page holds the microphone. */
export class Windows {
  readonly main = new BrowserWindow({
    ...looks(),
    name: 'main',
    windowStatePersistence: { displayMode: false },
    width: 1240,
    height: 800,
    // Narrow enough to stand beside a video call.
    minWidth: 420,
    minHeight: 480,
    show: !wasStartedAtLogin(),
    webPreferences: {
      preload: join(PACKAGE_ROOT, 'out', 'preload', 'index.cjs'),
      sandbox: true,
      contextIsolation: true,
      // The page records while it is hidden.
      backgroundThrottling: false,
    },
  });
  #summary: BrowserWindow | undefined;
  /** Held, or its click would be lost to the garbage collector. */
  #notification: Notification | undefined;

  constructor({ onMainClosed, onSummaryClosed }: Record<'onMainClosed' | 'onSummaryClosed', () => void>) {
    this.#hideOnClose(onMainClosed);
    this.#allowSummary(onSummaryClosed);
    // A fresh page sees that a recording is running and captures again.
    this.main.webContents.on('render-process-gone', (_event, { reason }) => {
      this.#summary?.destroy();
      if (reason !== 'clean-exit' && reason !== 'launch-failed') this.main.reload();
    });
    void this.main.loadURL(PAGE_URL);
  }

  /** The window is gone while a quit finishes, but a menu, a shortcut or a notification can still ask for it. */
  showMain(): void {
    if (!this.main.isDestroyed()) bringForward(this.main);
  }

  /** False when the summary's window is not open. */
  raiseSummary(): boolean {
    if (this.#summary) bringForward(this.#summary);
    return this.#summary !== undefined;
  }

  /** A system notification, whose click brings the window. */
  notify(text: string): void {
    this.#notification = new Notification({ title: app.name, body: text });
    this.#notification.on('click', () => this.showMain()).show();
  }

  #hideOnClose(onHidden: () => void): void {
    let isQuitting = false;
    // The question about a running recording comes first, and may cancel the quit.
    app.on('before-quit', (event) => void (isQuitting = !event.defaultPrevented));
    this.main.on('close', (event) => {
      if (isQuitting) return;
      event.preventDefault();
      this.main.hide();
      onHidden();
    });
  }

  #allowSummary(onClosed: () => void): void {
    this.main.webContents.setWindowOpenHandler(({ url, frameName, features }) =>
      // Features would let the page choose the frame of a window that stays above all others.
      url === SUMMARY_WINDOW.url && frameName === SUMMARY_WINDOW.frameName && !features && !this.#summary
        ? { action: 'allow', overrideBrowserWindowOptions: { ...looks(), ...SUMMARY_FRAME } }
        : { action: 'deny' },
    );
    // The page closes it too, but not if it reloads before it has drawn there.
    this.main.webContents.on('did-navigate', () => this.#summary?.close());
    this.main.webContents.on('did-create-window', (summary) => {
      this.#summary = summary.once('closed', () => {
        this.#summary = undefined;
        onClosed();
      });
    });
  }
}
