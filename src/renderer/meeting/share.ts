import type { ExportFormat } from '../../shared/contract.ts';
import { act, copy, download } from '../state/actions.ts';
import { useApp } from '../state/app.ts';
import { send } from '../state/core.ts';
import { showToast } from '../state/toasts.ts';
import { strings } from '../strings/index.ts';

/** It serves files in a vault, and is noise in a chat or a ticket. */
const FRONT_MATTER = /^---\n.*?\n---\n+/s;

export async function copyMeeting(meetingId: string, transcript: boolean, isRich: boolean): Promise<void> {
  async function asText(format: 'md' | 'html'): Promise<string> {
    const { base64 } = await send('files.export', { meetingId, format, transcript });
    return new TextDecoder().decode(Uint8Array.fromBase64(base64));
  }
  await copy((await asText('md')).replace(FRONT_MATTER, ''), isRich ? await asText('html') : undefined);
}

export async function saveMeeting(
  meetingId: string,
  transcript: boolean,
  format: ExportFormat,
): Promise<void> {
  // A browser is not offered PDF.
  if (useApp.getState().host.kind === 'browser' && format !== 'pdf') {
    const { fileName, base64 } = await send('files.export', { meetingId, format, transcript });
    return download(fileName, Uint8Array.fromBase64(base64));
  }
  const t = strings().share;
  if (await send('host.saveExport', { meetingId, format, transcript }))
    showToast({ text: t.saved, action: { label: t.show, run: () => void act('host.showExport', {}) } });
}
