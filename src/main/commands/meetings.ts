import type { Handlers } from '../../shared/contract.ts';
import type { Assistant } from '../assistant.ts';
import { meetingTime } from '../jobs/meeting-time.ts';
import { resourcePath } from '../paths.ts';
import { warnOfSetAside } from './storage.ts';

type Names =
  `meetings.${'list' | 'get' | 'update' | 'delete' | 'restore' | 'process' | 'search' | 'importSample'}`;

export function meetingCommands(assistant: Assistant): Handlers<Names | 'jobs.list' | 'jobs.cancel'> {
  const { library, housekeeper, queue, settings } = assistant;
  return {
    'meetings.list': () => library.meetings.list(),
    'meetings.get': ({ meetingId }) => library.meeting(meetingId),
    'meetings.search': ({ query }) => library.search.find(query, settings.get().glossary),
    'meetings.update': ({ meetingId, change }) => void library.meetings.edit(meetingId, change),
    'meetings.delete': async ({ meetingId }) => {
      await housekeeper.deleteWithUndo(meetingId);
      warnOfSetAside(assistant);
    },
    'meetings.restore': ({ meetingId }) => housekeeper.restore(meetingId),
    'meetings.process': ({ meetingId, work, speechModel }) =>
      queue.watch(
        assistant.redo(meetingId, work === 'resume' ? 'complete' : work, {
          speechModel: speechModel ?? undefined,
        }),
      ),
    'meetings.importSample': async () => {
      const { date } = meetingTime({ modified: new Date() });
      return {
        meetingId: await assistant.importFile(resourcePath('samples', 'planning-meeting.opus'), { date }),
      };
    },
    'jobs.list': () => queue.list(),
    'jobs.cancel': ({ meetingId }) => queue.cancel(meetingId),
  };
}
