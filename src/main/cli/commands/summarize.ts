import { createReadStream } from 'node:fs';
import { stripVTControlCharacters } from 'node:util';
import type { Command } from 'commander';
import type { TextSummary } from '../../../shared/activity.ts';
import { JiyaoError } from '../../../shared/errors.ts';
import type { Assistant } from '../../assistant.ts';
import { escapeInline, escapeLineStart } from '../../formats/out/markdown-text.ts';
import { readWordText } from '../../formats/read-transcript.ts';
import { systemCause } from '../../formats/system-error.ts';
import { decodeText } from '../../formats/text.ts';
import { Choices } from '../../memory/jobs.ts';
import { formatOption, FormatOptions, threadsOption } from '../options.ts';

const Options = Choices.extend(FormatOptions.shape);

async function readText(file: string): Promise<string> {
  if (/\.docx$/i.test(file)) return readWordText(file);
  const { MAX_CHARACTERS, tooLong } = await import('../../agent/clipboard/text.ts');
  const cannotRead = (cause: string): JiyaoError =>
    new JiyaoError('bad-text', `Cannot read ${file === '-' ? 'standard input' : file}: ${cause}.`);
  const chunks: Buffer[] = [];
  let bytes = 0;
  try {
    for await (const chunk of file === '-' ? process.stdin : createReadStream(file)) {
      if ((bytes += chunk.length) > 4 * MAX_CHARACTERS) throw tooLong();
      chunks.push(chunk);
    }
  } catch (error) {
    const cause = systemCause(error);
    throw cause ? cannotRead(cause) : error;
  }
  const text = stripVTControlCharacters(await decodeText(Buffer.concat(chunks)));
  if (text.includes('\0')) throw cannotRead('it is not text. For a recording, use `jiyao notes`');
  return text;
}

/** Prints the key sentences, then each of the model's sentences once it has been checked. */
function markdownPrinter(): (summary: TextSummary, checked: string) => void {
  let printed: string | undefined;
  return ({ keySentences, state }, checked) => {
    if (printed === undefined) {
      for (const line of keySentences) console.log(`- ${escapeLineStart(escapeInline(line, line))}`);
    }
    // What follows is not known yet, so marks that come in pairs are always escaped.
    const [piece = '', ...points] = escapeInline(checked.slice(printed?.length ?? 0), '$$~~').split('\n');
    if (piece) process.stdout.write(printed ? piece : `\n${escapeLineStart(piece)}`);
    for (const point of points) process.stdout.write(`\n\n${escapeLineStart(point)}`);
    if (checked && state !== 'writing') console.log();
    printed = checked;
  };
}

export function addSummarize(program: Command, assistant: Assistant): void {
  program
    .command('summarize')
    .description('summarize prose, take notes on a transcript or review code; stores nothing')
    .argument('[file]', 'a text, caption or Word file; - is standard input', '-')
    .option('--notes-model <model>', 'an installed model or a GGUF file; none gives the key sentences alone')
    .addOption(threadsOption())
    .addOption(formatOption())
    .action(async (file: string, options) => {
      const { format, ...choices } = Options.parse(options);
      if (file === '-' && process.stdin.isTTY) console.error('Paste the text, then press Ctrl+D.');
      const agent = await assistant.agent();
      // A model that was named but is not there is an error, not a quieter answer.
      const { notesModel: choice } = choices;
      if (choice && choice !== 'none' && !assistant.models.find('notes', { choice })) {
        throw new JiyaoError('no-model', `${choice} is not installed. Run \`jiyao models add ${choice}\`.`);
      }
      const summary = await agent.summarize({
        text: await readText(file),
        signal: assistant.signal,
        onChange: format === 'md' ? markdownPrinter() : () => {},
        findModel: (language) => assistant.languageModel({ ...choices, language, download: false }),
      });
      if (summary.keySentences.length === 0)
        throw new JiyaoError('no-text', 'There is no text to summarize.');
      if (format === 'json') console.log(JSON.stringify(summary));
      if (summary.problem) console.error(`jiyao: ${summary.problem}`);
    });
}
