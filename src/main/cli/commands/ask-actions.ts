import { join } from 'node:path';
import { createInterface } from 'node:readline/promises';
import type { Action } from '../../../shared/ask.ts';
import { LAUNCH_ACTIONS } from '../../../shared/launch-action.ts';
import type { Assistant } from '../../assistant.ts';
import { Output } from '../output.ts';
import { freePath, saveFile } from '../save.ts';

export interface ActionOptions {
  /** The folder for a file. */
  out: string;
  yes?: boolean | undefined;
}

type Of<Type> = Extract<Action, { type: Type }>;

async function exportMeeting(
  { library, home }: Assistant,
  { meetingId, format, transcript }: Of<'export'>,
  folder: string,
): Promise<void> {
  if (format === 'pdf')
    console.error('The desktop app saves PDF. This HTML file prints as one from a browser.');
  const where =
    format === 'clipboard'
      ? {}
      : { format: format === 'pdf' ? ('html' as const) : format, out: join(folder, '/') };
  const output = new Output({ ...where, transcript }, 'notes');
  await output.writeMeeting(library.meeting(meetingId), home);
  await output.finish();
}

function save({ fileName, content }: Of<'save'>, folder: string): void {
  const nameOfCopy = (copy: number): string => (copy > 1 ? fileName.replace('.', ` (${copy}).`) : fileName);
  saveFile(freePath(folder, nameOfCopy), content, false);
}

async function isConfirmed(): Promise<boolean> {
  if (!process.stdin.isTTY) return false;
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  return /^y/i.test(await terminal.question('Go ahead? [y/N] ').finally(() => terminal.close()));
}

/** The app holds the microphone. What would wait for a click there waits for a yes here. */
async function control({ command, atOnce }: Of<'record'>, yes: boolean | undefined): Promise<void> {
  if (!atOnce && !yes && !(await isConfirmed())) return console.error('Nothing was done. --yes confirms it.');
  const { runApp } = await import('./desktop.ts');
  await runApp(LAUNCH_ACTIONS[`${command}Recording`]);
  console.error('The app has been told.');
}

/** Does what the window's button would. No file is ever replaced, and a copy goes to standard output. */
export async function perform(
  assistant: Assistant,
  action: Action,
  { out, yes }: ActionOptions,
): Promise<void> {
  switch (action.type) {
    case 'export':
      return exportMeeting(assistant, action, out);
    case 'save':
      return save(action, out);
    case 'copy':
      return console.log(action.content);
    case 'record':
      return control(action, yes);
  }
}
