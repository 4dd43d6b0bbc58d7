import type { CommandInput, CommandName } from '../../shared/contract.ts';
import type { Preferences } from '../../shared/settings.ts';
import { strings } from '../strings/index.ts';
import { send } from './core.ts';
import { attempt, showToast } from './toasts.ts';

/** A command whose only interesting outcome is its failure. */
export const act = <Name extends CommandName>(name: Name, input: CommandInput<Name>): Promise<boolean> =>
  attempt(() => send(name, input));

export const setPreference = (change: Partial<Preferences>): Promise<boolean> =>
  act('settings.update', change);

export async function copy(text: string, html?: string): Promise<void> {
  const blobs = Object.entries({ 'text/plain': text, ...(html && { 'text/html': html }) }).map(
    ([type, content]) => [type, new Blob([content], { type })],
  );
  await navigator.clipboard.write([new ClipboardItem(Object.fromEntries(blobs))]);
  showToast({ text: strings().common.copied });
}
