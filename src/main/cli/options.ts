import { InvalidArgumentError, Option, type Command } from 'commander';
import { z } from 'zod';
import { JiyaoError } from '../../shared/errors.ts';
import { SPOKEN_LANGUAGES } from '../../shared/spoken-languages.ts';
import { Choices } from '../memory/jobs.ts';
import { listTemplates } from '../notes/templates.ts';

/** An option's parser: a value that the schema refuses is wrong usage. */
export function parsedBy<Value>(schema: z.ZodType<Value>, expected: string): (text: string) => Value {
  return (text) => {
    const result = schema.safeParse(text);
    if (!result.success) throw new InvalidArgumentError(`Expected ${expected}.`);
    return result.data;
  };
}

export const SpokenLanguage = z.enum(['auto', ...SPOKEN_LANGUAGES]);

const language = parsedBy(SpokenLanguage, 'auto or a language code such as en or zh');
const threads = parsedBy(z.coerce.number().int().min(1).max(256), 'a whole number from 1 to 256');

export const threadsOption = (): Option =>
  new Option('--threads <n>', 'CPU threads for each model').argParser(threads);

export function withSpeechOptions(command: Command): Command {
  return command
    .option('--language <code>', 'the spoken language: auto, en, zh, …', language)
    .option('--speech-model <model>', 'a catalog id, a Hugging Face repository or a file')
    .addOption(threadsOption());
}

export function withModelOptions(command: Command): Command {
  return withSpeechOptions(command).option(
    '--notes-model <model>',
    'like --speech-model; none uses the built-in writer',
  );
}

export const FormatOptions = z.object({ format: z.enum(['md', 'json']) });

export const formatOption = (): Option =>
  new Option('--format <format>', 'md for people, json for programs')
    .choices(FormatOptions.shape.format.options)
    .default('md');

export const dateOption = (): Option =>
  new Option('--date <day>', 'the day of the meeting, YYYY-MM-DD').argParser(
    parsedBy(z.iso.date(), 'a day as YYYY-MM-DD'),
  );

export const MeetingOptions = Choices.extend({ date: z.string().optional() });

export function requireTemplate(home: string, template: string): void {
  const known = listTemplates(home).map(({ id }) => id);
  if (!known.includes(template))
    throw new JiyaoError('usage', `There is no template ${template}. Choose from ${known.join(', ')}.`);
}
