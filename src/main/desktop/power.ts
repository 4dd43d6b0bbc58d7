import { powerMonitor, powerSaveBlocker } from 'electron';
import type { Assistant } from '../assistant.ts';

/** Keeps the computer awake while it records. If it sleeps all the same, the recording pauses. */
export function guardPower({ events, recorder }: Assistant): void {
  let blocker: number | undefined;
  events.on('recording.changed', ({ state }) => {
    if (state === 'recording' || state === 'finishing') {
      blocker ??= powerSaveBlocker.start('prevent-app-suspension');
    } else if (blocker !== undefined) {
      powerSaveBlocker.stop(blocker);
      blocker = undefined;
    }
  });
  // It stays paused on waking: the lid may open hours later, in another room.
  powerMonitor.on('suspend', () => recorder.interrupt());
}
