import { UPLOAD_CHUNK_BYTES } from '../../shared/limits.ts';
import { act } from '../state/actions.ts';
import { useApp } from '../state/app.ts';
import { send } from '../state/core.ts';
import { attempt, dismiss, showToast } from '../state/toasts.ts';
import { showMeeting } from '../state/view.ts';
import { strings } from '../strings/index.ts';

async function importFile(file: File): Promise<void> {
  const uploadId = crypto.randomUUID();
  let offset = 0;
  do {
    const bytes = new Uint8Array(await file.slice(offset, (offset += UPLOAD_CHUNK_BYTES)).arrayBuffer());
    await send('files.append', { uploadId, bytes });
  } while (offset < file.size);
  const { meetingId } = await send('files.import', {
    uploadId,
    name: file.name,
    modifiedAt: file.lastModified,
  });
  showMeeting(meetingId);
}

/** One bad file does not stop the rest. */
export async function importFiles(files: File[]): Promise<void> {
  for (const file of files) {
    const toast = showToast({ text: strings().library.reading(file.name), lastsMs: 60 * 60_000 });
    await attempt(() => importFile(file), file.name);
    dismiss(toast);
  }
}

export function pickImports(): void {
  if (useApp.getState().host.kind === 'desktop') return void act('host.pickImports', {});
  const picker = Object.assign(document.createElement('input'), { type: 'file', multiple: true });
  picker.onchange = () => void importFiles([...(picker.files ?? [])]);
  picker.click();
}

export const importSample = (): Promise<boolean> =>
  attempt(async () => showMeeting((await send('meetings.importSample', {})).meetingId));
