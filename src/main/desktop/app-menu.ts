import { Menu } from 'electron';
import type { Assistant } from '../assistant.ts';
import type { Actions } from './actions.ts';
import { wordsFor } from './words.ts';

/** Replaces Electron's default menu, whose Reload would interrupt a recording. */
export function installAppMenu({ settings, events }: Assistant, actions: Actions): void {
  function install(): void {
    const words = wordsFor(settings.get());
    const menu = Menu.buildFromTemplate([
      ...(process.platform === 'darwin' ? [{ role: 'appMenu' } as const] : []),
      {
        label: words.meetingMenu,
        submenu: [
          { label: words.summarize, click: () => actions.summarizeClipboard() },
          { label: words.settings, click: () => actions.showSettings() },
          { type: 'separator' },
          { role: 'close' },
          { role: 'quit', label: words.quit, accelerator: 'CommandOrControl+Q' },
        ],
      },
      { role: 'editMenu' },
      {
        role: 'viewMenu',
        submenu: [
          { role: 'resetZoom' },
          { role: 'zoomIn' },
          { role: 'zoomOut' },
          { role: 'togglefullscreen' },
        ],
      },
      { role: 'windowMenu' },
    ]);
    Menu.setApplicationMenu(menu);
  }
  install();
  events.on('settings.changed', install);
}
