import type { Command } from 'commander';
import type { Assistant } from '../../assistant.ts';

export function addDelete(program: Command, assistant: Assistant): void {
  program
    .command('delete')
    .description('erase meetings with their audio, at once')
    .argument('<id...>', 'from `jiyao list`')
    .action((ids: string[]) => {
      for (const id of ids) {
        assistant.library.meetings.get(id);
        assistant.queue.requireFree(id);
      }
      for (const id of ids) assistant.housekeeper.erase(id);
      console.error(`Deleted ${ids.join(', ')}.`);
    });
}
