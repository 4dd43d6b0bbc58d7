import { join } from 'node:path';
import {
  app,
  BrowserWindow,
  nativeTheme,
  Notification,
  type BrowserWindowConstructorOptions,
} from 'electron';
import { PACKAGE_ROOT, resourcePath } from '../paths.ts';
import { PAGE_URL } from './boundary.ts';
import { wasStartedAtLogin } from './login.ts';

/** A hidden window shows the next summary at once, but costs memory. */
const KEEP_SUMMARY_WINDOW_MS = 5 * 60_000;

function openPage(view: string, options: BrowserWindowConstructorOptions): BrowserWindow {
  const window = new BrowserWindow({
    title: app.name,
    icon: resourcePath('icons', 'app.png'),
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#1b1b1d' : '#ffffff',
    autoHideMenuBar: true,
    webPreferences: {
      preload: join(PACKAGE_ROOT, 'out', 'preload', 'index.cjs'),
      sandbox: true,
      contextIsolation: true,
      // The page records while it is hidden.
      backgroundThrottling: false,
    },
    ...options,
  });
  // A fresh page sees that a recording is running and captures again.
  window.webContents.on('render-process-gone', (_event, { reason }) => {
    if (reason !== 'clean-exit' && reason !== 'launch-failed') window.reload();
  });
  void window.loadURL(PAGE_URL + view);
  return window;
}

function bringForward(window: BrowserWindow): void {
  if (window.isMinimized()) window.restore();
  window.show();
  window.focus();
}

/** The main window lives as long as the app, because its page holds the microphone. */
export class Windows {
  readonly main = openPage('', {
    name: 'main',
    windowStatePersistence: { displayMode: false },
    width: 1240,
    height: 800,
    // Narrow enough to stand beside a video call.
    minWidth: 420,
    minHeight: 480,
    show: !wasStartedAtLogin(),
  });
  readonly #onSummaryClosed: () => void;
  #summary: BrowserWindow | undefined;
  #summaryTimer: NodeJS.Timeout | undefined;
  /** Held, or its click would be lost to the garbage collector. */
  #notification: Notification | undefined;
  #isQuitting = false;

  constructor({ onMainClosed, onSummaryClosed }: Record<'onMainClosed' | 'onSummaryClosed', () => void>) {
    this.#onSummaryClosed = onSummaryClosed;
    // The question about a running recording comes first, and may cancel the quit.
    app.on('before-quit', (event) => void (this.#isQuitting = !event.defaultPrevented));
    this.#hideOnClose(this.main, onMainClosed);
  }

  showMain(): void {
    bringForward(this.main);
  }

  /** A system notification, whose click brings the window. */
  notify(text: string): void {
    this.#notification = new Notification({ title: app.name, body: text });
    this.#notification.on('click', () => this.showMain()).show();
  }

  showSummary(): void {
    clearTimeout(this.#summaryTimer);
    if (this.#summary) return bringForward(this.#summary);
    const size = { width: 480, height: 420, minWidth: 380, minHeight: 260 };
    const summary = openPage('#summary', { ...size, alwaysOnTop: true, fullscreenable: false });
    this.#summary = summary.once('closed', () => (this.#summary = undefined));
    this.#hideOnClose(summary, () => {
      this.#onSummaryClosed();
      clearTimeout(this.#summaryTimer);
      this.#summaryTimer = setTimeout(() => this.#summary?.destroy(), KEEP_SUMMARY_WINDOW_MS);
    });
  }

  closeSummary(): void {
    this.#summary?.close();
  }

  #hideOnClose(window: BrowserWindow, onHidden: () => void): void {
    window.on('close', (event) => {
      if (this.#isQuitting) return;
      event.preventDefault();
      window.hide();
      onHidden();
    });
  }
}
