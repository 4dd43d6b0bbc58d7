import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { toProblem } from '../../shared/errors.ts';
import type { Events } from '../events.ts';
import { exportFileName } from '../formats/file-name.ts';
import { writeNewFile } from '../formats/new-file.ts';
import { writeMarkdown } from '../formats/out/markdown.ts';
import { systemCause } from '../formats/system-error.ts';
import type { ExportedFile } from '../memory/exported-files.ts';
import type { Library } from '../memory/library.ts';
import { templateFor } from '../notes/templates.ts';
import type { SettingsFile } from '../settings-file.ts';

interface Parts {
  library: Library;
  settings: SettingsFile;
  events: Events;
  home: string;
}

/** Changes come in bursts, and are announced before their transaction ends. */
const SETTLE_MS = 1000;
const MEETING_EVENTS = [
  'meeting.changed',
  'meeting.reloaded',
  'segments.changed',
  'item.changed',
  'item.removed',
] as const;

const sha256 = (content: string | Uint8Array): string => createHash('sha256').update(content).digest('hex');

/** Keeps a Markdown copy of every finished meeting in the export folder. The result writes what is pending and stops. */
export function followExportFolder(parts: Parts): () => void {
  const { library, settings, events } = parts;
  const pending = new Set<string>();
  const failed = new Set<string>();
  let hasChanges = false;
  let lastProblem: string | undefined;
  let timer: NodeJS.Timeout | undefined;

  function schedule(): void {
    hasChanges = true;
    timer ??= setTimeout(work, SETTLE_MS).unref();
  }

  /** One meeting a turn, so that filling a new folder does not hold up a recording. */
  function work(): void {
    timer = step() ? setTimeout(work).unref() : undefined;
  }

  function step(): boolean {
    if (hasChanges) {
      hasChanges = false;
      attempt(() => {
        const folder = settings.get().exportFolder;
        const missing = folder ? library.exportedFiles.missingFrom(folder) : [];
        for (const id of [...library.exportedFiles.exposed(), ...failed, ...missing]) pending.add(id);
        failed.clear();
      });
    }
    const [id] = pending;
    if (id === undefined) return false;
    pending.delete(id);
    if (!attempt(() => update(parts, id))) failed.add(id);
    return true;
  }

  function attempt(action: () => void): boolean {
    try {
      action();
      return true;
    } catch (error) {
      const cause = systemCause(error) ?? toProblem(error).message.replace(/\.$/, '');
      const message = `Cannot update the export folder: ${cause}. The notes are safe in the library.`;
      if (message !== lastProblem) events.emit('notice', { level: 'error', code: 'export-folder', message });
      lastProblem = message;
      return false;
    }
  }

  function onChange(change: { meetingId: string } | { id: string }): void {
    pending.add('meetingId' in change ? change.meetingId : change.id);
    schedule();
  }

  function onSettings(): void {
    lastProblem = undefined;
    schedule();
  }

  for (const name of MEETING_EVENTS) events.on(name, onChange);
  events.on('settings.changed', onSettings);

  return () => {
    for (const name of MEETING_EVENTS) events.off(name, onChange);
    events.off('settings.changed', onSettings);
    clearTimeout(timer);
    while (step());
  };
}

function update({ library, settings, home }: Parts, id: string): void {
  const header = library.meetings.find(id);
  if (header?.private) return withdraw(library, id);
  const folder = header?.state === 'ready' && settings.get().exportFolder;
  if (!folder) return;
  // Under the library's lock, so that the app and the command line cannot each write a copy.
  library.atomically(() => {
    // Not its parents: those are missing when a drive is not mounted.
    if (!existsSync(folder)) mkdirSync(folder);
    const known = library.exportedFiles.of(id).find((file) => file.folder === folder);
    if (known && !isAsWritten(known)) return;
    const meeting = library.meeting(id);
    const content = writeMarkdown(meeting, {
      template: templateFor(home, meeting.template),
      transcript: true,
    });
    if (known?.sha256 === sha256(content)) return;
    // A file keeps its first name, which other notes may link to.
    if (known) writeFileAtomic.sync(join(folder, known.name), content);
    const name = known?.name ?? writeNewFile(folder, (copy) => exportFileName(meeting, 'md', copy), content);
    library.exportedFiles.remember(id, { folder, name, sha256: sha256(content) });
  });
}

function withdraw(library: Library, id: string): void {
  for (const file of library.exportedFiles.of(id).filter(isAsWritten)) {
    rmSync(join(file.folder, file.name));
    library.exportedFiles.forget(id, file.folder);
  }
}

/** A file that the user changed, moved or deleted is theirs from then on. */
function isAsWritten(file: ExportedFile): boolean {
  const path = join(file.folder, file.name);
  return existsSync(path) && sha256(readFileSync(path)) === file.sha256;
}
