import { basename, dirname, join, parse } from 'node:path';
import { app, clipboard, dialog, shell, type OpenDialogOptions } from 'electron';
import type { Handlers, HostCommandName, HostInfo } from '../../shared/contract.ts';
import { toProblem } from '../../shared/errors.ts';
import type { Assistant } from '../assistant.ts';
import { writeWhole } from '../files.ts';
import { writing } from '../formats/system-error.ts';
import type { Actions } from './actions.ts';
import { printToPdf } from './pdf.ts';
import type { Windows } from './windows.ts';
import { wordsFor, type Words } from './words.ts';

interface Host {
  assistant: Assistant;
  windows: Windows;
  actions: Actions;
  info(): HostInfo;
}

/** Every path here comes from a dialog of the system's, never from the page. */
export function hostCommands(host: Host): Handlers<HostCommandName> {
  const { assistant, windows, actions } = host;
  let lastSaved: string | undefined;

  const words = (): Words => wordsFor(assistant.settings.get());

  async function pick(
    title: string,
    ...properties: NonNullable<OpenDialogOptions['properties']>
  ): Promise<string[]> {
    return (await dialog.showOpenDialog(windows.main, { title, properties })).filePaths;
  }

  return {
    'host.info': () => host.info(),
    'host.pickImports': async () => {
      for (const file of await pick(words().importTitle, 'openFile', 'multiSelections')) {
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
        title: words().exportTitle,
        defaultPath: join(
          lastSaved ? dirname(lastSaved) : app.getPath('documents'),
          `${parse(fileName).name}.${format}`,
        ),
        filters: [{ name: format.toUpperCase(), extensions: [format] }],
        properties: ['showOverwriteConfirmation', 'createDirectory'],
      });
      if (canceled) return false;
      const bytes = format === 'pdf' ? await printToPdf(content) : content;
      writing(filePath, () => writeWhole(filePath, bytes));
      lastSaved = filePath;
      return true;
    },
    'host.showExport': () => void (lastSaved && shell.showItemInFolder(lastSaved)),
    'host.pickExportFolder': async ({ clear }) => {
      const [exportFolder] = clear
        ? [null]
        : await pick(words().exportFolderTitle, 'openDirectory', 'createDirectory');
      if (exportFolder !== undefined) assistant.settings.update({ exportFolder });
    },
    'host.pickModelFolder': async () => {
      const [folder] = await pick(words().modelFolderTitle, 'openDirectory');
      return folder ? (await assistant.models.addFolder(folder)).map(({ name }) => name) : [];
    },
    'host.allowSystemAudio': () => windows.main.webContents.executeJavaScript('undefined', true),
    'host.notify': ({ text }) => {
      if (!windows.main.isFocused()) windows.notify(text);
    },
    'host.summarizeClipboard': () => actions.summarizeClipboard(),
    'host.copy': ({ text }) => clipboard.writeText(text),
  };
}
