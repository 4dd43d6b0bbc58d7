import { app, dialog, powerMonitor } from 'electron';
import type { CoreCommandName, Handlers } from '../../shared/contract.ts';
import type { Assistant } from '../assistant.ts';
import { wordsFor } from './words.ts';

/** Asks before a quit ends a meeting, and closes the core only after the pages have saved their edits. */
export function guardQuit(assistant: Assistant, core: Handlers<CoreCommandName>): void {
  const isRecording = (): boolean => ['recording', 'paused'].includes(assistant.recorder.status().state);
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
    if (!isRecording()) return;
    event.preventDefault();
    if (!asking) void ask();
  });
  app.once('will-quit', (event) => {
    event.preventDefault();
    void assistant.close().finally(() => app.exit(0));
  });
  // Nobody is there to answer a question, which would only hold up the system.
  powerMonitor.on('shutdown', () => void saveAndQuit());
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => void saveAndQuit());
}
