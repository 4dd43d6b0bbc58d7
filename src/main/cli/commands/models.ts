import { statSync } from 'node:fs';
import type { Command } from 'commander';
import type { ModelInfo } from '../../../shared/model.ts';
import type { Assistant } from '../../assistant.ts';
import { removeModel } from '../../commands/models.ts';
import { formatBytes } from '../../models/bytes.ts';
import { columns } from '../columns.ts';
import { formatOption, FormatOptions } from '../options.ts';
import { withProgress } from '../progress.ts';

function table(models: ModelInfo[]): string {
  return columns([
    ['ID', 'KIND', 'SIZE', 'LANGUAGES', 'LICENCE', 'STATE'],
    ...models.map(({ id, kind, sizeBytes, languages, licence, installed, isDefault }) => [
      id,
      kind,
      formatBytes(sizeBytes),
      languages?.join(',') ?? 'many',
      licence,
      [installed && 'installed', isDefault && 'default'].filter(Boolean).join(', '),
    ]),
  ]);
}

export function addModels(program: Command, assistant: Assistant): void {
  const { models, events } = assistant;
  const group = program.command('models').description('list, add and remove models');

  group
    .command('list', { isDefault: true })
    .description('show the catalog and what is installed')
    .addOption(formatOption())
    .action((options) => {
      console.log(
        FormatOptions.parse(options).format === 'json' ? JSON.stringify(models.list()) : table(models.list()),
      );
      for (const { message } of models.damaged()) console.error(message);
    });

  group
    .command('add')
    .description('install models, converting checkpoints; prints each id and path')
    .argument('<model...>', 'a catalog id, a Hugging Face repository or file, or a local file or folder')
    .action((sources: string[]) =>
      withProgress(events, async () => {
        for (const source of sources) {
          const isFolder = statSync(source, { throwIfNoEntry: false })?.isDirectory();
          const added = isFolder ? await models.addFolder(source) : [await models.add(source)];
          for (const { id, path } of added) console.log(`${id}  ${path}`);
        }
      }),
    );

  group
    .command('remove')
    .description('delete models from the model folder')
    .argument('<id...>', 'from `jiyao models list`')
    .action((ids: string[]) => {
      for (const id of ids) {
        removeModel(assistant, id);
        console.error(`Removed ${id}`);
      }
    });
}
