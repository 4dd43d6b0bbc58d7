import { app, Menu, type MenuItemConstructorOptions } from 'electron';
import type { Assistant } from '../assistant.ts';
import type { Actions } from './actions.ts';
import { wordsFor, type Words } from './words.ts';

type Role = keyof Words['roles'];

/** Electron labels its own entries in English only. */
const entries = (words: Words, ...roles: Role[]): MenuItemConstructorOptions[] =>
  roles.map((role) => ({ role, label: words.roles[role] }));

/** Replaces Electron's default menu, whose Reload would interrupt a recording. */
export function installAppMenu({ settings, events }: Assistant, actions: Actions): void {
  function install(): void {
    const words = wordsFor(settings.get());
    const submenu = (role: Role, ...roles: Role[]): MenuItemConstructorOptions => ({
      role,
      label: words.roles[role],
      submenu: entries(words, ...roles),
    });
    const menu = Menu.buildFromTemplate([
      ...(process.platform === 'darwin' ? [{ role: 'appMenu' } as const] : []),
      {
        label: words.meetingMenu,
        submenu: [
          { label: words.summarize, click: () => actions.summarizeClipboard() },
          { label: words.settings, click: () => actions.showSettings() },
          { type: 'separator' },
          ...entries(words, 'close'),
          { role: 'quit', label: words.quit, accelerator: 'CommandOrControl+Q' },
        ],
      },
      submenu('editMenu', 'undo', 'redo', 'cut', 'copy', 'paste', 'selectAll'),
      submenu('viewMenu', 'resetZoom', 'zoomIn', 'zoomOut', 'togglefullscreen'),
      submenu('windowMenu', 'minimize'),
    ]);
    Menu.setApplicationMenu(menu);
  }
  install();
  events.on('settings.changed', install);
}

/** Call before any window opens. */
export function installContextMenu({ settings }: Assistant): void {
  app.on('web-contents-created', (_event, contents) =>
    contents.on('context-menu', (_click, { isEditable, selectionText }) => {
      const roles: Role[] = isEditable ? ['cut', 'copy', 'paste', 'selectAll'] : ['copy'];
      if (isEditable || selectionText)
        Menu.buildFromTemplate(entries(wordsFor(settings.get()), ...roles)).popup();
    }),
  );
}
