import type { Handlers } from '../../shared/contract.ts';
import type { storageCommands as contract } from '../../shared/storage.ts';
import type { Assistant } from '../assistant.ts';
import { healthOf, saveReport, setAsideWarning } from '../memory/damage.ts';
import { eraseStretch } from '../upkeep/erase-stretch.ts';

export function warnOfSetAside({ home, events }: Assistant): void {
  const message = setAsideWarning(home);
  if (message) events.emit('notice', { level: 'error', code: 'set-aside-copy', message });
}

export function storageCommands(assistant: Assistant): Handlers<keyof typeof contract> {
  const { home, events } = assistant;
  return {
    'library.health': () => healthOf(home),
    'library.dismissRepairs': () => {
      for (const repair of healthOf(home).repairs)
        if (!repair.isSeen) saveReport({ ...repair, isSeen: true });
      events.emit('library.changed', healthOf(home));
    },
    'meetings.eraseStretch': async ({ meetingId, stretch }) => {
      await eraseStretch(assistant, meetingId, stretch);
      warnOfSetAside(assistant);
    },
  };
}
