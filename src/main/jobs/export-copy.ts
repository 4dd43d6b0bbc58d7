import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Meeting } from '../../shared/meeting.ts';
import { writeWhole } from '../files.ts';
import { exportFileName } from '../formats/file-name.ts';
import { writeMarkdown } from '../formats/out/markdown.ts';
import type { Library } from '../memory/library.ts';
import { templateFor } from '../notes/templates.ts';
import type { SettingsFile } from '../settings-file.ts';

export interface ExportParts {
  library: Library;
  settings: SettingsFile;
  home: string;
}

const sha256 = (content: string | Uint8Array): string => createHash('sha256').update(content).digest('hex');

const holds = (path: string, hash: string): boolean =>
  statSync(path, { throwIfNoEntry: false })?.isFile() === true && sha256(readFileSync(path)) === hash;

/** Brings one meeting's file in the export folder up to date. One that the user changed, moved or deleted is theirs. */
export function updateCopy({ library, settings, home }: ExportParts, id: string): void {
  const header = library.meetings.find(id);
  if (header?.private) return withdraw(library, id);
  const folder = header?.state === 'ready' && settings.get().exportFolder;
  if (!folder) return;
  // Under the library's lock, so that the app and the command line cannot each write a copy.
  library.atomically(() => {
    // Not its parents: those are missing when a drive is not mounted.
    if (!existsSync(folder)) mkdirSync(folder);
    const meeting = library.meeting(id);
    const content = writeMarkdown(meeting, {
      template: templateFor(home, meeting.template),
      transcript: true,
    });
    const hash = sha256(content);
    const known = library.exportedFiles.of(id).find((file) => file.folder === folder);
    if (known?.sha256 === hash) return;
    // A file keeps its first name, which other notes may link to.
    const name = known?.name ?? nameFor(library, folder, meeting, hash);
    const path = join(folder, name);
    // It is already there if a crash came between writing it and remembering that.
    if (!holds(path, hash)) {
      if (known && !holds(path, known.sha256)) return;
      writeWhole(path, content, id);
    }
    library.exportedFiles.remember(id, { folder, name, sha256: hash });
  });
}

/** The first name that is free, or that holds this very text and belongs to no meeting. */
function nameFor(library: Library, folder: string, meeting: Meeting, hash: string): string {
  const isClaimed = (name: string): boolean =>
    library.meetings
      .list()
      .some(({ id }) =>
        library.exportedFiles.of(id).some((file) => file.folder === folder && file.name === name),
      );
  for (let copy = 1; ; copy++) {
    const name = exportFileName(meeting, 'md', copy);
    const path = join(folder, name);
    if (!existsSync(path) || (holds(path, hash) && !isClaimed(name))) return name;
  }
}

function withdraw(library: Library, id: string): void {
  for (const { folder, name, sha256: hash } of library.exportedFiles.of(id)) {
    if (!holds(join(folder, name), hash)) continue;
    rmSync(join(folder, name));
    library.exportedFiles.forget(id, folder);
  }
}
