import type { Command } from 'commander';
import type { Assistant } from '../../assistant.ts';
import { TRANSCRIPT_EXTENSIONS } from '../../formats/read-transcript.ts';
import { reportFailure } from '../failure.ts';
import { finishBackgroundWork } from '../finish.ts';
import { MeetingOptions, dateOption, withModelOptions } from '../options.ts';
import { Output, addOutputOptions, type OutputOptions } from '../output.ts';
import { withProgress } from '../progress.ts';

export function addNotes(program: Command, assistant: Assistant): void {
  const command = program
    .command('notes')
    .description('import recordings or transcripts into the library, and print their notes')
    .argument('<file...>', `audio, video, or a transcript (${TRANSCRIPT_EXTENSIONS.join(', ')})`)
    .addOption(dateOption());

  addOutputOptions(withModelOptions(command), 'notes').action(
    async (files: string[], options: OutputOptions) => {
      const output = new Output(options, 'notes', { several: files.length > 1 });
      const choices = MeetingOptions.parse(options);
      assistant.engines.checkChoices(choices);
      await withProgress(assistant.events, async () => {
        for (const file of files) {
          // One bad file does not stop the others.
          const imported = await assistant
            .startImport(file, choices)
            .catch((error: unknown) => (reportFailure(error), []));
          const outcomes = await Promise.allSettled(
            imported.map(({ ready, meetingId }) => ready.then(() => meetingId)),
          );
          for (const outcome of outcomes) {
            if (outcome.status === 'rejected') reportFailure(outcome.reason);
            else await output.writeMeeting(assistant.library.meeting(outcome.value), assistant.home);
          }
          if (assistant.signal.aborted) return;
        }
        await output.finish();
        await finishBackgroundWork(assistant);
      });
    },
  );
}
