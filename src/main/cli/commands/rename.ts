import type { Command } from 'commander';
import { coreCommands } from '../../../shared/contract.ts';
import type { Assistant } from '../../assistant.ts';

export function addRename(program: Command, assistant: Assistant): void {
  const command: Command = program.command('rename');
  command
    .description('name a speaker; a name that is already in the meeting merges the two')
    .argument('<id>', 'from `jiyao list`')
    .argument('<speaker>', 'such as "Speaker 2"')
    .argument('<name>')
    .action((meetingId: string, from: string, name: string) => {
      const to = coreCommands['speakers.rename'].input.shape.to.safeParse(name);
      if (!to.success) command.error('error: a name has 1 to 200 characters');
      assistant.library.meetings.get(meetingId);
      assistant.library.speakers.identify(meetingId, from, to.data);
    });
}
