import { app, nativeTheme } from 'electron';
import type { HostInfo } from '../../shared/contract.ts';
import type { Settings } from '../../shared/settings.ts';
import { createAssistant } from '../assistant.ts';
import { createCommands } from '../commands/index.ts';
import { createGateway } from '../page/gateway.ts';
import { createActions, type Actions } from './actions.ts';
import { installAppMenu, installContextMenu } from './app-menu.ts';
import { enforceBoundary } from './boundary.ts';
import { hostCommands } from './host-commands.ts';
import { serveIpc } from './ipc.ts';
import { followLoginSetting } from './login.ts';
import { guardPower } from './power.ts';
import { guardQuit } from './quit.ts';
import { Shortcuts } from './shortcuts.ts';
import { showTray } from './tray.ts';
import { spawnUtility } from './utility-child.ts';
import { Windows } from './windows.ts';
import { wordsFor } from './words.ts';

/** After it has loaded, the page still needs the main process for about this long. */
const FIRST_PAINT_MS = 500;

/** Builds the core and everything that the desktop adds to it. */
export function startDesktop(): Actions {
  const assistant = createAssistant({ spawn: spawnUtility });
  const core = createCommands(assistant);
  const applyTheme = ({ theme }: Settings): void => void (nativeTheme.themeSource = theme);
  applyTheme(assistant.settings.get());
  enforceBoundary(assistant);
  installContextMenu(assistant);

  const windows: Windows = new Windows({
    onMainClosed: () => {
      // Someone may close the window to end the meeting.
      if (assistant.recorder.status().state === 'recording')
        windows.notify(wordsFor(assistant.settings.get()).stillRecording);
    },
    onSummaryClosed: () => {
      void core['summary.cancel']({});
      assistant.events.emit('host.summaryWindow', { isOpen: false });
    },
  });
  const actions = createActions(assistant, core, windows);
  const shortcuts = new Shortcuts(actions);
  const info = (): HostInfo => ({
    kind: 'desktop',
    platform: process.platform,
    version: app.getVersion(),
    shortcuts: shortcuts.states(),
  });
  serveIpc(createGateway(assistant, core), hostCommands({ assistant, windows, actions, info }));

  shortcuts.register(assistant.settings.get().shortcuts);
  assistant.events.on('settings.changed', (settings) => {
    applyTheme(settings);
    shortcuts.register(settings.shortcuts);
    assistant.events.emit('host.changed', info());
  });
  installAppMenu(assistant, actions);
  showTray(assistant, actions);
  followLoginSetting(assistant);
  guardPower(assistant);
  guardQuit(assistant, core);
  windows.main.webContents.once('did-finish-load', () => {
    setTimeout(() => {
      assistant.resume();
      // Loading this holds up the main process, which at the hotkey would delay the microphone.
      void import('../jobs/process-meeting.ts');
      void assistant.agent().then((agent) => agent.warmUp());
    }, FIRST_PAINT_MS);
  });
  return actions;
}
