import { resolve } from 'node:path';
import type { Command } from 'commander';
import { z } from 'zod';
import { JiyaoError } from '../../../shared/errors.ts';
import { DEFAULT_SETTINGS, Settings } from '../../../shared/settings.ts';
import type { Assistant } from '../../assistant.ts';
import { updateSettings } from '../../commands/settings.ts';
import { columns } from '../columns.ts';
import { requireTemplate, SpokenLanguage } from '../options.ts';
import { checkFolder } from '../save.ts';

interface Field {
  name: string;
  schema: z.ZodType;
  read(settings: Settings): unknown;
  change(settings: Settings, value: unknown): Partial<Settings>;
}

/** These take effect only when the app itself sets them, or have a command of their own. */
const { shape } = Settings.omit({ welcomed: true, startAtLogin: true, microphoneId: true, glossary: true });

/** The app offers these as a list, or checks them in its form. */
const STRICTER: Record<string, z.ZodType> = {
  spokenLanguage: SpokenLanguage,
  'remoteModel.url': z.url({ protocol: /^https?$/, error: 'an address such as http://localhost:11434/v1' }),
};

/** Every setting in the schema; a group's members are named as in `remoteModel.url`. */
function fields(): Field[] {
  return (Object.entries(shape) as [keyof Settings, z.ZodType][]).flatMap(([key, schema]): Field[] => {
    if (!(schema instanceof z.ZodObject))
      return [{ name: key, schema, read: (all) => all[key], change: (_, value) => ({ [key]: value }) }];
    const group = (all: Settings): Record<string, unknown> => all[key] as Record<string, unknown>;
    return Object.keys(schema.shape).map((member) => ({
      name: `${key}.${member}`,
      schema: schema.shape[member],
      read: (all) => group(all)[member],
      change: (all, value) => ({ [key]: { ...group(all), [member]: value } }),
    }));
  });
}

const hintOf = (schema: z.ZodType): string | undefined =>
  schema.description ?? (schema instanceof z.ZodEnum ? schema.options.join(', ') : undefined);

function valueOf({ name, schema }: Field, text: string): unknown {
  const literal = /^(?:true|false|null|0|[1-9]\d*)$/.test(text) ? [JSON.parse(text)] : [];
  const readings = [...literal, name === 'exportFolder' ? (text && resolve(text)) || null : text];
  const results = readings.map((reading) => (STRICTER[name] ?? schema).safeParse(reading));
  const accepted = results.find(({ success }) => success);
  if (accepted) return accepted.data;
  const hint = hintOf(schema) ?? results[0]!.error!.issues[0]!.message;
  throw new JiyaoError('usage', `${name} cannot be ${text} (${hint}).`);
}

/** A mistyped name would otherwise show only in the next meeting. */
function checkNames({ home, engines }: Assistant, change: Partial<Settings>): void {
  const { template, speechModel, notesModel, exportFolder } = change;
  if (template !== undefined) requireTemplate(home, template);
  engines.checkChoices({ speechModel: speechModel ?? undefined, notesModel: notesModel ?? undefined });
  if (exportFolder) checkFolder(exportFolder);
}

export function addSettings(program: Command, assistant: Assistant): void {
  program
    .command('settings')
    .description('show or change the settings, which the app shares')
    .argument('[name]', 'leave it out to see them all')
    .argument('[value]', 'leave it out to see the present one')
    .option('--reset', 'go back to the default')
    .action((name: string | undefined, text: string | undefined, { reset }: { reset?: boolean }) => {
      const settings = assistant.settings.get();
      if (reset && (name === undefined || text !== undefined))
        throw new JiyaoError('usage', '--reset takes a name and no value.');
      if (name === undefined) {
        const row = ({ name, schema, read }: Field): string[] => {
          const [value, hint] = [JSON.stringify(read(settings)), hintOf(schema)];
          return [name, hint ? `${value.padEnd(14)}  # ${hint}` : value];
        };
        return console.log(columns(fields().map(row)));
      }
      const field = fields().find((candidate) => candidate.name === name);
      if (!field) throw new JiyaoError('usage', `There is no setting ${name}. See \`jiyao settings\`.`);
      if (!reset && text === undefined) return console.log(String(field.read(settings)));
      const value = text === undefined ? field.read(DEFAULT_SETTINGS) : valueOf(field, text);
      const change = field.change(settings, value);
      checkNames(assistant, change);
      updateSettings(assistant, change);
    });
}
