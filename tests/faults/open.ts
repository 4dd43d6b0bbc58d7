import { onTestFinished } from 'vitest';
import { createAssistant } from '../../src/main/assistant.ts';
import { spawnStandIns } from './hearing.ts';

/** One more core on these folders, with nothing set or started. */
export function open(places, spawn = spawnStandIns) {
  const assistant = createAssistant({ ...places, spawn });
  onTestFinished(() => assistant.close());
  return assistant;
}
