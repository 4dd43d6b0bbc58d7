import { writeFile } from 'node:fs/promises';
import { basename, dirname, join, parse } from 'node:path';
import { app, dialog, Notification, type OpenDialogOptions } from 'electron';
import type { Handlers, HostCommandName, HostInfo } from '../../shared/contract.ts';
import { toProblem } from '../../shared/errors.ts';
import type { Assistant } from '../assistant.ts';
import type { Actions } from './actions.ts';
import { printToPdf } from './pdf.ts';
import type { Windows } from './windows.ts';

interface Host {
  assistant: Assistant;
  windows: Windows;
  actions: Actions;
  info(): HostInfo;
}

/** Every path here comes from a dialog of the system's, never from the page. */
export function hostCommands(host: Host): Handlers<HostCommandName> {
  const { assistant, windows, actions } = host;
  let lastSaveFolder: string | undefined;
  // Held, or its click would be lost to the garbage collector.
  let notification: Notification | undefined;

  async function pick(...properties: NonNullable<OpenDialogOptions['properties']>): Promise<string[]> {
    return (await dialog.showOpenDialog(windows.main, { properties })).filePaths;
  }

  return {
    'host.info': () => host.info(),
    'host.pickImports': async () => {
      for (const file of await pick('openFile', 'multiSelections')) {
        try {
          assistant.events.emit('host.showMeeting', { meetingId: await assistant.importFile(file) });
        } catch (error) {
          assistant.events.emit('notice', { level: 'error', ...toProblem(error), file: basename(file) });
        }
      }
    },
    'host.saveExport': async ({ meetingId, format, transcript }) => {
      const { fileName, content } = await assistant.exportMeeting(meetingId, {
        format: format === 'pdf' ? 'html' : format,
        transcript,
      });
      const { canceled, filePath } = await dialog.showSaveDialog(windows.main, {
        defaultPath: join(lastSaveFolder ?? app.getPath('documents'), `${parse(fileName).name}.${format}`),
        filters: [{ name: format.toUpperCase(), extensions: [format] }],
        properties: ['showOverwriteConfirmation', 'createDirectory'],
      });
      if (canceled) return false;
      await writeFile(filePath, format === 'pdf' ? await printToPdf(content) : content);
      lastSaveFolder = dirname(filePath);
      return true;
    },
    'host.pickExportFolder': async ({ clear }) => {
      const [exportFolder] = clear ? [null] : await pick('openDirectory', 'createDirectory');
      if (exportFolder !== undefined) assistant.settings.update({ exportFolder });
    },
    'host.pickModelFolder': async () => {
      const [folder] = await pick('openDirectory');
      return folder ? (await assistant.models.addFolder(folder)).map(({ name }) => name) : [];
    },
    'host.allowSystemAudio': () => windows.main.webContents.executeJavaScript('undefined', true),
    'host.notify': ({ text }) => {
      if (windows.main.isFocused()) return;
      notification = new Notification({ title: app.name, body: text });
      notification.on('click', () => actions.showWindow()).show();
    },
    'host.summarizeClipboard': () => actions.summarizeClipboard(),
    'host.closeSummary': () => windows.closeSummary(),
  };
}
