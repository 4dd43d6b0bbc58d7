import { Option, type Command } from 'commander';
import { z } from 'zod';
import type { Assistant } from '../../assistant.ts';
import { Choices } from '../../memory/jobs.ts';
import { finishBackgroundWork } from '../finish.ts';
import { withModelOptions } from '../options.ts';
import { Output, addOutputOptions, type OutputOptions } from '../output.ts';
import { withProgress } from '../progress.ts';

const Options = Choices.extend({ from: z.enum(['transcript', 'audio']).optional() });

export function addRedo(program: Command, assistant: Assistant): void {
  const command = program
    .command('redo')
    .description('write a meeting’s notes again, or complete an unprocessed one; your edits stay')
    .argument('<id>', 'from `jiyao list`')
    .addOption(
      new Option('--from <source>', 'audio transcribes again first, as --speech-model does').choices([
        'transcript',
        'audio',
      ]),
    );

  addOutputOptions(withModelOptions(command), 'notes').action(
    async (meetingId: string, options: OutputOptions) => {
      const output = new Output(options, 'notes');
      const { from, ...choices } = Options.parse(options);
      const isFromAudio = from ? from === 'audio' : Boolean(choices.speechModel ?? choices.language);
      assistant.engines.checkChoices(choices);
      await withProgress(assistant.events, async () => {
        await assistant.redo(meetingId, isFromAudio ? 'transcript' : 'notes', choices);
        await output.writeMeeting(assistant.library.meeting(meetingId), assistant.home);
        await output.finish();
        await finishBackgroundWork(assistant);
      });
    },
  );
}
