import { createRequire } from 'node:module';
import { join } from 'node:path';
import { Command, CommanderError } from 'commander';
import { z } from 'zod';
import { createAssistant } from '../assistant.ts';
import { PACKAGE_ROOT } from '../paths.ts';
import { addAsk } from './commands/ask.ts';
import { addDelete } from './commands/delete.ts';
import { addDesktop } from './commands/desktop.ts';
import { addDoctor } from './commands/doctor.ts';
import { addEdit } from './commands/edit.ts';
import { addExport } from './commands/export.ts';
import { addGlossary } from './commands/glossary.ts';
import { addList } from './commands/list.ts';
import { addModels } from './commands/models.ts';
import { addNotes } from './commands/notes.ts';
import { addRecord } from './commands/record.ts';
import { addRedo } from './commands/redo.ts';
import { addRename } from './commands/rename.ts';
import { addRepair } from './commands/repair.ts';
import { addSearch } from './commands/search.ts';
import { addServe } from './commands/serve.ts';
import { addSettings } from './commands/settings.ts';
import { addSummarize } from './commands/summarize.ts';
import { addTranscribe } from './commands/transcribe.ts';
import { addVoices } from './commands/voices.ts';
import { reportFailure } from './failure.ts';
import { completeHelp } from './help.ts';
import { handleSignals } from './interrupt.ts';

/** Each adds its command to the program. The headings and the order are those of `--help`. */
const COMMANDS = {
  'Make notes:': [addNotes, addRecord, addTranscribe, addSummarize],
  'Look things up:': [addAsk, addList, addSearch, addExport],
  'Put things right:': [addEdit, addRename, addRedo, addDelete],
  'The app:': [addDesktop, addServe],
  'Set-up:': [addSettings, addGlossary, addVoices, addModels, addDoctor, addRepair],
};

const Manifest = z.object({ version: z.string(), description: z.string() });

async function main(): Promise<void> {
  const { version, description } = Manifest.parse(
    createRequire(import.meta.url)(join(PACKAGE_ROOT, 'package.json')),
  );
  const program = new Command('jiyao').description(description).version(version).exitOverride();
  const assistant = createAssistant();
  for (const [heading, commands] of Object.entries(COMMANDS)) {
    program.commandsGroup(heading);
    for (const add of commands) add(program, assistant);
  }
  completeHelp(program);
  handleSignals(assistant);
  try {
    // Left to find them itself, commander misreads the arguments on the Node inside an installed app.
    await program.parseAsync(process.argv);
  } catch (error) {
    if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
    else reportFailure(error);
  } finally {
    await assistant.close();
  }
}

void main();
