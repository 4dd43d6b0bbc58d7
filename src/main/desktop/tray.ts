import { app, Menu, Tray, type MenuItemConstructorOptions } from 'electron';
import type { RecordingStatus } from '../../shared/activity.ts';
import { formatClock } from '../../shared/clock.ts';
import type { Assistant } from '../assistant.ts';
import { resourcePath } from '../paths.ts';
import type { Actions } from './actions.ts';
import { wordsFor } from './words.ts';

const RECENT_MEETINGS = 5;
const LONGEST_LABEL = 48;
const SETTLE_MS = 500;

function iconOf(state: RecordingStatus['state']): string {
  // macOS tints an image whose name ends in Template to suit the menu bar.
  const idle = process.platform === 'darwin' ? 'idleTemplate' : 'idle';
  return resourcePath('icons', `tray-${state === 'recording' || state === 'paused' ? state : idle}.png`);
}

/** Menus read a single ampersand as a mnemonic. */
const menuLabel = (text: string): string =>
  (text.length > LONGEST_LABEL ? `${text.slice(0, LONGEST_LABEL).toWellFormed()}…` : text).replaceAll(
    '&',
    '&&',
  );

export function showTray({ events, recorder, library, settings }: Assistant, actions: Actions): void {
  const tray = new Tray(iconOf('idle'));
  let words = wordsFor(settings.get());
  let recent: { id: string; title: string; date: string }[] = [];
  let shown = '';
  let listTimer: NodeJS.Timeout | undefined;

  function menu({ state, elapsedMs }: RecordingStatus): MenuItemConstructorOptions[] {
    const meetings = recent.map(({ id, title, date }) => ({
      label: menuLabel(title || `${words.untitled} · ${date}`),
      click: () => actions.showMeeting(id),
    }));
    // Whole minutes: replacing an open menu closes it on some desktops.
    const elapsed = words.minutes(Math.floor(elapsedMs / 60_000));
    return [
      ...(state === 'idle' ? [] : [{ label: `${words[state]} · ${elapsed}`, enabled: false }]),
      {
        label: state === 'recording' || state === 'paused' ? words.stop : words.start,
        click: () => actions.toggleRecording(),
      },
      { label: words.summarize, click: () => actions.summarizeClipboard() },
      { type: 'separator' },
      { label: words.recent, enabled: meetings.length > 0, submenu: meetings },
      { label: words.open, click: () => actions.showWindow() },
      { label: words.settings, click: () => actions.showSettings() },
      { type: 'separator' },
      { label: words.quit, click: () => app.quit() },
    ];
  }

  function update(): void {
    const status = recorder.status();
    const clock = formatClock(status.elapsedMs);
    tray.setToolTip(status.state === 'idle' ? app.name : `${words[status.state]} ${clock}`);
    tray.setTitle(status.state === 'idle' ? '' : clock, { fontType: 'monospacedDigit' });
    const template = menu(status);
    if (shown === JSON.stringify([template, recent])) return;
    shown = JSON.stringify([template, recent]);
    tray.setImage(iconOf(status.state));
    tray.setContextMenu(Menu.buildFromTemplate(template));
  }

  /** Reads the library once for a burst of changes. */
  function listRecentSoon(): void {
    listTimer ??= setTimeout(() => {
      listTimer = undefined;
      if (!library.db.open) return;
      const newest = library.meetings.list().slice(0, RECENT_MEETINGS);
      recent = newest.map(({ id, title, date }) => ({ id, title, date }));
      update();
    }, SETTLE_MS);
  }

  // On macOS a click opens the menu. Elsewhere it must not start a recording by accident.
  if (process.platform !== 'darwin') tray.on('click', () => actions.showWindow());
  events.on('recording.changed', update);
  events.on('meeting.removed', listRecentSoon);
  events.on('meeting.changed', ({ id, title }) => {
    const listed = recent.find((meeting) => meeting.id === id);
    // A live meeting's title keeps changing, and a new menu would swallow the click on Stop.
    if (!listed || (listed.title !== title && id !== recorder.status().meetingId)) listRecentSoon();
  });
  events.on('settings.changed', (changed) => {
    words = wordsFor(changed);
    update();
  });
  update();
  listRecentSoon();
}
