import type { Command } from 'commander';
import { JiyaoError, toProblem } from '../../../shared/errors.ts';
import type { Assistant } from '../../assistant.ts';
import { reportFailure } from '../failure.ts';
import { addOutputOptions, Output, type OutputOptions } from '../output.ts';

export function addExport(program: Command, assistant: Assistant): void {
  const command = program
    .command('export')
    .description("print or save meetings' notes")
    .argument('[id...]', 'from `jiyao list`')
    .option('--all', 'every meeting in the library, oldest first');
  addOutputOptions(command, 'notes').action(
    async (ids: string[], options: OutputOptions & { all?: boolean }) => {
      if (Boolean(options.all) === ids.length > 0)
        throw new JiyaoError('usage', 'Give either meeting ids or --all.');
      const output = new Output(options, 'notes', { several: options.all || ids.length > 1 });
      const { library, home } = assistant;
      const meetings = options.all
        ? library.meetings.list().reverse()
        : ids.map((id) => library.meetings.get(id));
      if (meetings.length === 0) console.error('No meetings yet. Try `jiyao notes FILE`.');
      for (const { id } of meetings) {
        try {
          await output.writeMeeting(library.meeting(id), home);
        } catch (error) {
          // One meeting that cannot be captions is no reason to leave out the rest.
          if (toProblem(error).code !== 'untimed') throw error;
          reportFailure(error);
        }
      }
      await output.finish();
    },
  );
}
