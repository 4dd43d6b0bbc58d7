import type { Command } from 'commander';
import { JiyaoError } from '../../../shared/errors.ts';
import type { Repair } from '../../../shared/storage.ts';
import type { Assistant } from '../../assistant.ts';
import { healthOf } from '../../memory/damage.ts';
import { examine } from '../../memory/repair.ts';
import { finishBackgroundWork } from '../finish.ts';
import { withProgress } from '../progress.ts';

function describe({ folder, salvaged, fromBackup, fromAudio, isWhole }: Repair): string {
  return [
    `The library was damaged, and has been rebuilt. The damaged file is kept in ${folder}.`,
    `Meetings read from it: ${salvaged}. From the backup: ${fromBackup}. With only their audio: ${fromAudio}.`,
    !isWhole &&
      'Lines and edits since the last backup may be missing; `jiyao redo ID --from audio` brings lines back.',
    fromAudio > 0 && 'The app, or `jiyao repair`, transcribes the audio again.',
  ]
    .filter(Boolean)
    .join('\n');
}

export function addRepair(program: Command, assistant: Assistant): void {
  // Any command that finds the library damaged repairs it.
  assistant.events.on('library.changed', ({ isDamaged, repairs }) => {
    const last = repairs.at(-1);
    if (!isDamaged && last && !last.isSeen) console.error(describe(last));
  });

  program
    .command('repair')
    .description('check the whole library, and rebuild it if it is damaged; nothing is deleted')
    .action(async () => {
      const { home, events } = assistant;
      examine(home);
      const meetings = assistant.library.meetings;
      if (healthOf(home).isDamaged)
        throw new JiyaoError(
          'library-in-use',
          'The library is damaged, and in use. Quit Jiyao and try again.',
        );
      await withProgress(events, () => finishBackgroundWork(assistant));
      console.error(`The library is in order (meetings: ${meetings.list().length}).`);
    });
}
