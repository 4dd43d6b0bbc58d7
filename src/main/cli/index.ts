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
import { addExport } from './commands/export.ts';
import { addList } from './commands/list.ts';
import { addModels } from './commands/models.ts';
import { addNotes } from './commands/notes.ts';
import { addRecord } from './commands/record.ts';
import { addRedo } from './commands/redo.ts';
import { addRename } from './commands/rename.ts';
import { addRepair } from './commands/repair.ts';
import { addSearch } from './commands/search.ts';
import { addServe } from './commands/serve.ts';
import { addSummarize } from './commands/summarize.ts';
import { addTranscribe } from './commands/transcribe.ts';
import { reportFailure } from './failure.ts';
import { handleSignals } from './interrupt.ts';

/** Each adds its command to the program. The order is that of `--help`. */
const COMMANDS = [
  addDesktop,
  addServe,
  addNotes,
  addTranscribe,
  addRecord,
  addAsk,
  addList,
  addSearch,
  addExport,
  addRedo,
  addRename,
  addDelete,
  addSummarize,
  addModels,
  addDoctor,
  addRepair,
];

const Manifest = z.object({ version: z.string(), description: z.string() });

async function main(): Promise<void> {
  const { version, description } = Manifest.parse(
    createRequire(import.meta.url)(join(PACKAGE_ROOT, 'package.json')),
  );
  const program = new Command('jiyao').description(description).version(version).exitOverride();
  const assistant = createAssistant();
  for (const add of COMMANDS) add(program, assistant);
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
