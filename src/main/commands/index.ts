import type { CoreCommandName, Handlers } from '../../shared/contract.ts';
import type { Assistant } from '../assistant.ts';
import { askCommands } from './ask.ts';
import { itemCommands } from './items.ts';
import { meetingCommands } from './meetings.ts';
import { modelCommands } from './models.ts';
import { recordingCommands } from './recording.ts';
import { remoteCommands } from './remote.ts';
import { settingsCommands } from './settings.ts';
import { storageCommands } from './storage.ts';
import { summaryCommands } from './summary.ts';
import { transcriptCommands } from './transcript.ts';

/** The contract's core commands. Each feature brings its own slice. */
export function createCommands(assistant: Assistant): Handlers<CoreCommandName> {
  return {
    ...meetingCommands(assistant),
    ...transcriptCommands(assistant),
    ...itemCommands(assistant),
    ...remoteCommands(assistant),
    ...recordingCommands(assistant),
    ...summaryCommands(assistant),
    ...askCommands(assistant),
    ...modelCommands(assistant),
    ...settingsCommands(assistant),
    ...storageCommands(assistant),
  };
}
