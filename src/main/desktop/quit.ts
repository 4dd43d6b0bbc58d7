import { app, dialog, powerMonitor } from 'electron';
import { isLive } from '../../shared/activity.ts';
import type { CoreCommandName, Handlers } from '../../shared/contract.ts';
import type { Assistant } from '../assistant.ts';
import { launchCommand } from './launch-command.ts';
import { wordsFor } from './words.ts';

/** Asks before a quit ends a meeting, and closes the core only after the pages have saved their edits. */
export function guardQuit(assistant: Assistant, core: Handlers<CoreCommandName>): void {
  let asking = false;

  async function saveAndQuit(): Promise<void> {
    await core['recording.stop']({});
    app.quit();
  }

  async function ask(): Promise<void> {
    const words = wordsFor(assistant.settings.get());
    asking = true;
    const { response } = await dialog.showMessageBox({
      type: 'question',
      message: words.quitQuestion,
      detail: words.quitDetail,
      buttons: [words.keepRecording, words.saveAndQuit],
      defaultId: 0,
      cancelId: 0,
    });
    asking = false;
    if (response === 1) await saveAndQuit();
  }

  app.prependListener('before-quit', (event) => {
    if (!isLive(assistant.recorder.status())) return;
    event.preventDefault();
    if (!asking) void ask();
  });
  app.once('will-quit', (event) => {
    event.preventDefault();
    // Scrubbing a large library takes seconds. A launch in that time gets a new process, which finishes it.
    app.removeAllListeners('second-instance').once('second-instance', () => {
      const [execPath, ...args] = launchCommand();
      app.relaunch({ execPath, args });
      app.exit(0);
    });
    void assistant.close().finally(() => app.exit(0));
  });
  // Nobody is there to answer a question. Windows has no such event, and its shutdown counts as a crash.
  powerMonitor.on('shutdown', (event?: Event) => {
    // Asks the system to wait for the quit. Electron's types leave this argument out.
    event?.preventDefault();
    void saveAndQuit();
  });
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => void saveAndQuit());
}
