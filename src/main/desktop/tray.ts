import { app, Menu, Tray, type MenuItemConstructorOptions } from 'electron';
import type { RecordingStatus } from '../../shared/activity.ts';
import { formatClock } from '../../shared/clock.ts';
import type { MeetingHeader } from '../../shared/meeting.ts';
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

/** Replacing an open menu closes it, so nothing in the menu changes by itself while a meeting runs. */
export function showTray({ events, recorder, library, settings }: Assistant, actions: Actions): void {
  const tray = new Tray(iconOf('idle'));
  let words = wordsFor(settings.get());
  let recent: Pick<MeetingHeader, 'id' | 'title' | 'date'>[] = [];
  let shown = { menu: '', tip: '' };
  let listTimer: NodeJS.Timeout | undefined;

  function recordingEntries({ state, meetingId }: RecordingStatus): MenuItemConstructorOptions[] {
    const start = { label: words.start, click: () => actions.startRecording() };
    if (state === 'idle') return [start];
    if (state === 'finishing') return [{ label: words.finishing, enabled: false }, start];
    const startedAt = new Date(library.meetings.find(meetingId!)?.startedAt ?? Date.now());
    const since = words.since(startedAt.toLocaleTimeString(app.getLocale(), { timeStyle: 'short' }));
    return [
      { label: `${words[state]} · ${since}`, enabled: false },
      { label: words.stop, click: () => actions.stopRecording() },
      state === 'paused'
        ? { label: words.resume, click: () => actions.resumeRecording() }
        : { label: words.pause, click: () => actions.pauseRecording() },
    ];
  }

  function menu(status: RecordingStatus): MenuItemConstructorOptions[] {
    const meetings = recent.map(({ id, title, date }) => ({
      label: menuLabel(title || `${words.untitled} · ${date}`),
      click: () => actions.showMeeting(id),
    }));
    return [
      ...recordingEntries(status),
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
    if (tray.isDestroyed()) return;
    const status = recorder.status();
    const { state, meetingId, elapsedMs } = status;
    // Whole minutes: on Linux each new tip pops up again, over the open menu.
    const minutes = words.minutes(Math.floor(elapsedMs / 60_000));
    const next = {
      menu: JSON.stringify([state, meetingId, words.start, recent]),
      tip: state === 'idle' ? app.name : `${words[state]} · ${minutes}`,
    };
    tray.setTitle(state === 'idle' ? '' : formatClock(elapsedMs), { fontType: 'monospacedDigit' });
    if (next.tip !== shown.tip) tray.setToolTip(next.tip);
    if (next.menu !== shown.menu) {
      tray.setImage(iconOf(state));
      tray.setContextMenu(Menu.buildFromTemplate(menu(status)));
    }
    shown = next;
  }

  /** Reads the library once for a burst of changes. */
  function listRecentSoon(): void {
    listTimer ??= setTimeout(() => {
      listTimer = undefined;
      if (!library.db.open || recorder.status().state !== 'idle') return;
      const newest = library.meetings.list().slice(0, RECENT_MEETINGS);
      recent = newest.map(({ id, title, date }) => ({ id, title, date }));
      update();
    }, SETTLE_MS);
  }

  // On macOS a click opens the menu. Elsewhere it must not start a recording by accident.
  if (process.platform !== 'darwin') tray.on('click', () => actions.showWindow());
  // The process may stay for seconds more, to scrub.
  app.once('will-quit', () => tray.destroy());
  events.on('recording.changed', () => {
    update();
    listRecentSoon();
  });
  events.on('meeting.removed', ({ meetingId }) => {
    recent = recent.filter(({ id }) => id !== meetingId);
    update();
    listRecentSoon();
  });
  events.on('meeting.changed', ({ id, title, date }) => {
    const listed = recent.find((meeting) => meeting.id === id);
    const isTooOld = !listed && date < (recent[RECENT_MEETINGS - 1]?.date ?? '');
    if (!isTooOld && (listed?.title !== title || listed.date !== date)) listRecentSoon();
  });
  events.on('settings.changed', (changed) => {
    words = wordsFor(changed);
    update();
  });
  update();
  listRecentSoon();
}
