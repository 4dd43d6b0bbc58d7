import { JiyaoError } from '../../shared/errors.ts';
import { MAX_MEDIA_BYTES, UPLOAD_CHUNK_BYTES } from '../../shared/limits.ts';
import { act } from '../state/actions.ts';
import { useApp } from '../state/app.ts';
import { send } from '../state/core.ts';
import { attempt, dismiss, showToast } from '../state/toasts.ts';
import { showMeeting } from '../state/view.ts';
import { formatBytes } from '../strings/formats.ts';
import { strings } from '../strings/index.ts';

async function importFile(file: File): Promise<void> {
  // The core would say so too, but only after the upload.
  if (file.size > MAX_MEDIA_BYTES)
    throw new JiyaoError('too-large', `${file.name} is larger than ${formatBytes(MAX_MEDIA_BYTES)}.`);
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

/** A meeting appears only once its file has been checked, which can take a while. */
async function whileReading(name: string, work: () => Promise<unknown>): Promise<boolean> {
  const toast = showToast({ text: strings().library.reading(name), lastsMs: 60 * 60_000 });
  return attempt(work, name).finally(() => dismiss(toast));
}

/** One bad file does not stop the rest. */
export async function importFiles(files: File[]): Promise<void> {
  for (const file of files) await whileReading(file.name, () => importFile(file));
}

export function pickImports(): void {
  if (useApp.getState().host.kind === 'desktop') return void act('host.pickImports', {});
  const picker = Object.assign(document.createElement('input'), { type: 'file', multiple: true });
  picker.onchange = () => void importFiles([...(picker.files ?? [])]);
  picker.click();
}

export const importSample = (): Promise<boolean> =>
  whileReading(strings().welcome.sampleName, async () =>
    showMeeting((await send('meetings.importSample', {})).meetingId),
  );
