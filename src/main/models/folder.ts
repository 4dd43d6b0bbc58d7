import { existsSync, readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { JiyaoError, toProblem } from '../../shared/errors.ts';
import { catalogEntry } from './catalog.ts';
import { inspectModel, type ModelFacts } from './inspect.ts';
import { idOfFile, isModelFileName, stemOf } from './names.ts';

export interface InstalledModel extends ModelFacts {
  id: string;
  name: string;
  path: string;
}

export interface FoundModel extends InstalledModel {
  sizeBytes: number;
}

/** Unfinished downloads and conversions wait here, on the same disk as their destination. */
export const workFolder = (folder: string, id = ''): string => join(folder, '.partial', id);

export function modelFilesIn(folder: string): string[] {
  if (!existsSync(folder)) return [];
  return readdirSync(folder)
    .filter((name) => isModelFileName(name) && !name.startsWith('.'))
    .map((name) => join(folder, name))
    .filter((path) => statSync(path, { throwIfNoEntry: false })?.isFile());
}

/** The files are the only record, so a model that someone copies into the folder is installed. */
export class ModelFolder {
  readonly path: string;
  readonly #inspected = new Map<string, ModelFacts>();

  constructor(path: string) {
    this.path = path;
  }

  /** Describes a model file, here or elsewhere. Throws if it is damaged. */
  describe(path: string): FoundModel {
    const { size, mtimeMs } = statSync(path);
    const key = `${size} ${mtimeMs} ${path}`;
    const facts = this.#inspected.get(key) ?? inspectModel(path);
    this.#inspected.set(key, facts);
    const id = idOfFile(path);
    return { ...facts, id, name: catalogEntry(id)?.name ?? stemOf(path), path, sizeBytes: size };
  }

  scan(): { models: FoundModel[]; damaged: { id: string; error: JiyaoError }[] } {
    const models = new Map<string, FoundModel>();
    const damaged = [];
    for (const path of modelFilesIn(this.path)) {
      const id = idOfFile(path);
      try {
        models.set(id, this.describe(path));
      } catch (error) {
        damaged.push({ id, error: new JiyaoError('bad-model', toProblem(error).message) });
      }
    }
    return { models: [...models.values()], damaged: damaged.filter(({ id }) => !models.has(id)) };
  }

  /** Removes a model's files and any unfinished download of it. False when there was nothing. */
  remove(id: string): boolean {
    const unfinished = existsSync(workFolder(this.path)) ? readdirSync(workFolder(this.path)) : [];
    const paths = [
      ...modelFilesIn(this.path).filter((path) => idOfFile(path) === id),
      ...unfinished.filter((name) => name === id).map((name) => workFolder(this.path, name)),
    ];
    for (const path of paths) rmSync(path, { recursive: true });
    return paths.length > 0;
  }
}
