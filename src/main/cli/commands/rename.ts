import type { Command } from 'commander';
import { coreCommands } from '../../../shared/contract.ts';
import { JiyaoError } from '../../../shared/errors.ts';
import type { Assistant } from '../../assistant.ts';
import { oneLine } from '../../formats/out/plain.ts';
import { parsedBy } from '../options.ts';

const parseName = parsedBy(coreCommands['speakers.rename'].input.shape.to, '1 to 200 characters');

export function addRename(program: Command, assistant: Assistant): void {
  program
    .command('rename')
    .description('name a speaker; a name that is already in the meeting merges the two')
    .argument('<id>', 'from `jiyao list`')
    .argument('<speaker>', 'the present name, such as "Speaker 2"')
    .argument('<name>', 'the new name', parseName)
    .action((meetingId: string, from: string, to: string) => {
      const { segments, items } = assistant.library.meeting(meetingId);
      const people = new Set([...segments.map(({ speaker }) => speaker), ...items.map(({ owner }) => owner)]);
      people.delete(null);
      if (!people.has(from)) {
        const names = oneLine([...people].join(', ')) || 'no one';
        throw new JiyaoError('no-speaker', `This meeting has no speaker called ${from}. It names ${names}.`);
      }
      assistant.library.speakers.identify(meetingId, from, to);
    });
}
