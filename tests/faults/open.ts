import { onTestFinished } from 'vitest';
import { createAssistant } from '../../src/main/assistant.ts';
import { mockHub } from '../models/setup.ts';
import { scratchPlaces } from '../support/assistant.ts';
import { spawnStandIns } from './hearing.ts';

/** One more core on these folders, with nothing set or started. `notices` holds the codes of its errors. */
export function open(places, spawn = spawnStandIns) {
  const assistant = createAssistant({ ...places, spawn });
  const notices = [];
  assistant.events.on('notice', ({ level, code }) => level === 'error' && notices.push(code));
  onTestFinished(() => assistant.close());
  return Object.assign(assistant, { notices });
}

/** Empty data, the built-in writer, and a hub that has nothing. Call `loadWhisper` in `beforeAll`. */
export async function freshPlaces(change = {}) {
  await mockHub({});
  const places = { ...scratchPlaces(), ...change };
  open(places).settings.update({ notesModel: 'none' });
  return places;
}
