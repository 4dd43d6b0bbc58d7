import type { Command } from 'commander';
import type { Assistant } from '../../assistant.ts';
import { Choices } from '../../memory/jobs.ts';
import { withSpeechOptions } from '../options.ts';
import { Output, addOutputOptions, type OutputOptions } from '../output.ts';
import { withProgress } from '../progress.ts';

export function addTranscribe(program: Command, assistant: Assistant): void {
  const command = program
    .command('transcribe')
    .description('print the transcript of a recording, or convert a transcript; stores nothing')
    .argument('<file>', 'audio, video, or a transcript');

  addOutputOptions(withSpeechOptions(command), 'transcript').action(
    async (file: string, options: OutputOptions) => {
      const output = new Output(options, 'transcript');
      const { transcribeFile } = await import('../../jobs/transcribe-file.ts');
      const meetings = await withProgress(assistant.events, () =>
        transcribeFile(assistant, file, Choices.parse(options), assistant.signal),
      );
      for (const meeting of meetings) output.writeTranscript(meeting);
      await output.finish();
    },
  );
}
