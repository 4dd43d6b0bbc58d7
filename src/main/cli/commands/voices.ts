import type { Command } from 'commander';
import { JiyaoError } from '../../../shared/errors.ts';
import type { Assistant } from '../../assistant.ts';
import { knownVoiceNames } from '../../commands/transcript.ts';
import { oneLine } from '../../formats/out/plain.ts';

export function addVoices(program: Command, assistant: Assistant): void {
  program
    .command('voices')
    .description('list or forget the people who are known by their voice')
    .option('--forget <name>', 'erase this person’s voice prints')
    .action(({ forget }: { forget?: string }) => {
      const names = knownVoiceNames(assistant.library);
      if (forget !== undefined) {
        if (!names.includes(forget)) throw new JiyaoError('no-voice', `No voice is known as ${forget}.`);
        assistant.library.voices.forget(forget);
      } else if (names.length > 0) console.log(names.map(oneLine).join('\n'));
      else
        console.error(
          'No voice is known. After `jiyao settings rememberVoices true`, those whom you name in new meetings are.',
        );
    });
}
