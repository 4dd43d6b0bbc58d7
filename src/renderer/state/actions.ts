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

const DOWNLOAD_STARTS_WITHIN_MS = 60_000;

export function download(fileName: string, content: string | Uint8Array): void {
  // A typeless download would get ".txt" added to its name.
  const href = URL.createObjectURL(new Blob([content as BlobPart], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_STARTS_WITHIN_MS);
}
