import type { Command } from 'commander';
import { homeFolder, modelFolder } from '../paths.ts';

/** By command; `jiyao` is the program itself. */
const EXAMPLES: Partial<Record<string, string[]>> = {
  jiyao: [
    'jiyao notes call.m4a',
    'jiyao ask "what did we decide last week?"',
    'jiyao export --all --out notes/',
    'jiyao help notes',
  ],
  notes: [
    'jiyao notes call.m4a',
    'jiyao notes zoom.vtt --date 2027-03-08 --out notes.docx',
    'jiyao notes *.mp4 --language zh --out notes/',
  ],
  record: ['arecord -q -f S16_LE -r 16000 -t raw | jiyao record --input -'],
  transcribe: ['jiyao transcribe talk.mp3 --out talk.srt'],
  summarize: ['jiyao summarize report.docx', 'git diff | jiyao summarize'],
  ask: ['jiyao ask "what is still open for Ana?"', 'jiyao ask 上周定了什么'],
  search: ['jiyao search payment provider'],
  export: ['jiyao export ID --transcript --out notes.docx', 'jiyao export --all --out todos.csv'],
  edit: ['jiyao edit ID --title "Launch plan" --tags launch,web'],
  rename: ['jiyao rename ID "Speaker 2" Ana'],
  delete: ['jiyao delete ID', 'jiyao delete ID --from 12:30 --to 14:00 --dry-run'],
  redo: ['jiyao redo ID --speech-model whisper-small'],
  settings: [
    'jiyao settings myName Ana',
    'jiyao settings exportFolder ~/Notes',
    'jiyao settings remoteModel.model qwen3',
    'jiyao settings notesModel --reset',
  ],
  glossary: ['jiyao glossary Kubernetes', 'jiyao glossary 灰度发布 "canary release"'],
  models: ['jiyao models add whisper-small', 'jiyao models add ~/Downloads/models'],
};

const section = (heading: string, lines: string[]): string => `\n${heading}:\n  ${lines.join('\n  ')}`;

function pointToHelp(command: Command, words: string): void {
  command.showHelpAfterError(`See \`${words} --help\`.`);
  for (const below of command.commands) pointToHelp(below, `${words} ${below.name()}`);
}

/** Call once every command is added. */
export function completeHelp(program: Command): void {
  for (const command of [program, ...program.commands]) {
    const examples = EXAMPLES[command.name()];
    if (examples) command.addHelpText('after', section('Examples', examples));
  }
  pointToHelp(program, 'jiyao');
  // Options belong to each command's own help, and make this list twice as wide.
  program.configureHelp({
    subcommandTerm: (command) =>
      `${command.name()} ${command.usage().replace('[options]', '').trim()}`.trim(),
  });
  program.helpCommand('help [command]', 'show a command’s options and examples');
  program.addHelpText('after', () =>
    section('Environment', [
      `JIYAO_HOME    the library and settings, now ${homeFolder()}`,
      `JIYAO_MODELS  the models, now ${modelFolder()}`,
      'JIYAO_DEBUG   set to 1 for stack traces, and in `doctor` for what the engines print',
    ]),
  );
}
