import { closeSync, existsSync, openSync, readdirSync, readSync, statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { JiyaoError } from '../../shared/errors.ts';
import type { ModelSource } from '../engines/models-api.ts';
import { CATALOG, catalogEntry, type CatalogEntry, type HubSource } from './catalog.ts';
import { idOfFile, isModelFileName, shortHash, stemOf, toId } from './names.ts';

/** What to install, and where it can be had. */
export interface Recipe {
  id: string;
  name: string;
  sources: ModelSource[];
}

const HUB_NAME = /^(\w[\w.-]*\/\w[\w.-]*)(?:\/(\w[\w.+-]*(?:\/\w[\w.+-]*)*))?$/;
const HUB_LINK =
  /^https:\/\/huggingface\.co\/([^/]+\/[^/?]+)(?:\/(?:blob|resolve|tree)\/main)?([^?]*)(?:\?.*)?$/;

export const isCheckpoint = (folder: string): boolean =>
  existsSync(join(folder, 'config.json')) &&
  readdirSync(folder).some((name) => name.endsWith('.safetensors'));

export const recipeOf = ({ id, name, sources }: Pick<CatalogEntry, 'id' | 'name' | 'sources'>): Recipe => ({
  id,
  name,
  sources: sources.map((source) => ({ type: 'hub', ...source })),
});

/** Tells apart two models of the same name and size, which fine-tunes often are. */
export function fingerprint(path: string): string {
  const { size } = statSync(path);
  const sample = Buffer.alloc(1 << 16);
  const descriptor = openSync(path, 'r');
  try {
    const hashes = [0, 0.25, 0.5, 0.75, 1].map((share) => {
      const position = Math.floor(Math.max(0, size - sample.length) * share);
      return shortHash(sample.subarray(0, readSync(descriptor, sample, { position })));
    });
    return shortHash(`${size} ${hashes.join()}`);
  } finally {
    closeSync(descriptor);
  }
}

function localRecipe(path: string): Recipe {
  if (statSync(path).isFile())
    return { id: idOfFile(path), name: stemOf(path), sources: [{ type: 'file', path }] };
  if (!isCheckpoint(path)) {
    throw new JiyaoError('bad-model', `${path} holds no checkpoint (config.json and .safetensors files).`);
  }
  // A checkpoint that was trained further is a new model.
  const weights = readdirSync(path).filter((name) => name.endsWith('.safetensors'));
  const version = shortHash(weights.map((name) => fingerprint(join(path, name))).join());
  const name = basename(path);
  return { id: `${toId(name)}-${version}`, name, sources: [{ type: 'checkpoint', path }] };
}

function hubRecipe(source: HubSource): Recipe {
  const full = ({ repository, file }: HubSource): string =>
    (file ? `${repository}--${file.replace(/\.\w+$/, '')}` : repository).toLowerCase();
  const entry = CATALOG.find(({ sources }) => sources.some((known) => full(known) === full(source)));
  const name = source.file ? stemOf(source.file) : basename(source.repository);
  return recipeOf({
    id: entry?.id ?? toId(full(source).replaceAll('/', '--')),
    name: entry?.name ?? name,
    sources: [source],
  });
}

/** Reads a catalog id, a local file or checkpoint folder, or a hub repository with or without a file. */
export function parseChoice(choice: string): Recipe {
  const entry = catalogEntry(choice);
  if (entry) return recipeOf(entry);
  if (choice && existsSync(choice)) return localRecipe(resolve(choice));
  const [, repository, file] = HUB_NAME.exec(choice.replace(HUB_LINK, '$1$2')) ?? [];
  // "models/base.bin" is a mistyped path, and the hub has no business seeing it.
  if (repository && (file || !isModelFileName(repository))) return hubRecipe({ repository, file });
  throw new JiyaoError(
    'unknown-model',
    `No such model: ${choice}. Name a file, a Hugging Face repository, or an id from \`jiyao models list\`.`,
  );
}
