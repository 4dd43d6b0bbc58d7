import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchPlaces } from '../support/assistant.ts';

const FOLDER = join(import.meta.dirname, '../fixtures/libraries');

export const SAVED_FORMATS = readdirSync(FOLDER).filter((name) => name.startsWith('format-'));

/** A copy of a saved library, with what its own version showed of it. The export folder is not kept. */
export function savedLibrary(format = SAVED_FORMATS.at(-1), { keepsSettings = false } = {}) {
  const places = scratchPlaces();
  cpSync(join(FOLDER, format, 'data'), places.home, { recursive: true });
  if (!keepsSettings) writeFileSync(join(places.home, 'settings.json'), '{ "notesModel": "none" }');
  const saved = JSON.parse(readFileSync(join(FOLDER, format, 'contents.json'), 'utf8'));
  const [waiting, chinese, planning, memo, call] = saved.contents.meetings;
  return { ...places, ...saved, waiting, chinese, planning, memo, call };
}
