import { existsSync, readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Notice } from '../../shared/activity.ts';
import { JiyaoError, toProblem, type Problem } from '../../shared/errors.ts';
import { ModelKind, type ModelInfo } from '../../shared/model.ts';
import type { Events } from '../events.ts';
import { CATALOG, catalogEntry, thisComputer, type Computer } from './catalog.ts';
import { bestInstalled, covers, downloadOrder } from './choose.ts';
import { ModelFolder, modelFilesIn, type FoundModel, type InstalledModel } from './folder.ts';
import { Installer, type InstallerSetup } from './installer.ts';
import { fingerprint, isCheckpoint, parseChoice, recipeOf, type Recipe } from './recipe.ts';

export type { InstalledModel };

export interface Wanted {
  /** An installed or catalog id, a hub repository or file, or a local file or checkpoint folder. */
  choice?: string | null | undefined;
  language?: string | undefined;
}

interface Cancellable {
  signal?: AbortSignal | undefined;
}

/** How long an optional model is left alone after its download failed. */
const RETRY_AFTER_MS = 30 * 60_000;
const WITHOUT: Record<ModelKind, string> = {
  speech: 'The installed speech model knows English only.',
  notes: 'With no language model, the built-in writer makes the notes.',
  speakers: 'With no speaker model, voices are not told apart.',
};

const whyNone = ({ choice, language }: Wanted): string =>
  choice ? `${choice} does not know the language "${language}".` : 'This computer has too little memory.';

function requireKind(model: { kind: ModelKind } | undefined, kind: ModelKind, choice: string): void {
  if (!model || model.kind === kind) return;
  throw new JiyaoError('bad-model', `${choice} is a ${model.kind} model, not a ${kind} model.`);
}

/** Finds, downloads and removes models. */
export class ModelStore {
  readonly #folder: ModelFolder;
  readonly #installer: Installer;
  readonly #events: Events;
  readonly #computer: Computer;
  readonly #said = new Set<string>();
  readonly #retryAt = new Map<ModelKind, number>();

  constructor(setup: InstallerSetup & { computer?: Computer }) {
    this.#folder = new ModelFolder(resolve(setup.folder));
    this.#installer = new Installer({ ...setup, folder: this.#folder.path });
    this.#events = setup.events;
    this.#computer = setup.computer ?? thisComputer();
  }

  list(): ModelInfo[] {
    const { models } = this.#folder.scan();
    const defaults = ModelKind.options.map(
      (kind) => (bestInstalled(models, kind, this.#computer) ?? downloadOrder(kind, this.#computer)[0])?.id,
    );
    return [...new Set([...CATALOG, ...models].map(({ id }) => id))].map((id) => {
      const [entry, model] = [catalogEntry(id), models.find((found) => found.id === id)];
      const { kind, name, sizeBytes, languages } = (model ?? entry)!;
      const origin = { downloadBytes: entry?.downloadBytes ?? 0, licence: entry?.licence ?? 'unknown' };
      return {
        id,
        kind,
        name,
        sizeBytes,
        languages,
        ...origin,
        installed: !!model,
        isDefault: defaults.includes(id),
      };
    });
  }

  /** One line for each file in the folder that is cut short or is no model. */
  damaged(): Problem[] {
    return this.#folder.scan().damaged.map(({ error }) => toProblem(error));
  }

  /** What is on disk now. A named model is returned whatever its languages, and throws if it is unusable. */
  find(kind: ModelKind, { choice, language }: Wanted = {}): InstalledModel | null {
    const { models, damaged } = this.#folder.scan();
    if (!choice) return bestInstalled(models, kind, this.#computer, language) ?? null;
    const { id, sources } = this.#recipe(choice);
    const file = sources[0]?.type === 'file' ? this.#folder.describe(sources[0].path) : undefined;
    const model = file ?? models.find((found) => found.id === id);
    requireKind(model ?? catalogEntry(id), kind, choice);
    const broken = damaged.find((found) => found.id === id);
    if (!model && broken && sources.length === 0) throw broken.error;
    return model ?? null;
  }

  /** Like `find`, but downloads what is missing. Null when an optional model cannot be had. */
  async ensure(kind: ModelKind, wanted: Wanted & Cancellable = {}): Promise<InstalledModel | null> {
    const { choice, language, signal } = wanted;
    const found = this.find(kind, wanted);
    // Given any other language, an English-only Whisper writes nonsense.
    const isRisky =
      !choice && kind === 'speech' && found?.languages && !found.languages.includes(language ?? '');
    const recipes = this.#missing(kind, wanted);
    const { damaged } = this.#folder.scan();
    if (!choice) for (const { error } of damaged) this.#say('error', error.code, error.message);
    if (found && !isRisky) return found;

    const canGoOn = kind === 'speech' ? found !== null : !choice || recipes.length === 0;
    if (canGoOn && Date.now() < (this.#retryAt.get(kind) ?? 0)) return found;
    try {
      if (recipes.length === 0) throw new JiyaoError('no-model', whyNone(wanted));
      const model = await this.#install(recipes, signal);
      requireKind(model, kind, choice ?? model.name);
      return model;
    } catch (error) {
      const { code, message } = toProblem(error);
      if (signal?.aborted || (code === 'cancelled' && !canGoOn)) throw error;
      if (!canGoOn) {
        const broken = damaged.filter(({ id }) => !choice || id === recipes[0]?.id);
        const reasons = [...broken.map((file) => file.error.message), message].join(' ');
        throw new JiyaoError(code, choice ? reasons : `No speech model is installed. ${reasons}`);
      }
      if (code !== 'hub-refused' && code !== 'no-model') this.#retryAt.set(kind, Date.now() + RETRY_AFTER_MS);
      this.#say('info', `no-${kind}-model`, `${message} ${WITHOUT[kind]}`);
      return found;
    }
  }

  /** Installs a model in the folder: a local file is copied, a checkpoint is converted. */
  async add(source: string, { signal }: Cancellable = {}): Promise<InstalledModel> {
    this.tryAgain();
    const recipe = this.#recipe(source);
    const { models, damaged } = this.#folder.scan();
    const present = models.find(({ id }) => id === recipe.id);
    const [origin] = recipe.sources;
    if (present && origin?.type === 'file' && fingerprint(origin.path) !== fingerprint(present.path)) {
      return this.#install([{ ...recipe, id: `${recipe.id}-${fingerprint(origin.path)}` }], signal);
    }
    if (!present && !origin) throw damaged.find(({ id }) => id === recipe.id)?.error;
    return present ?? this.#install([recipe], signal);
  }

  /** Installs the model files and checkpoints in a folder. One that is unusable gets a notice. */
  async addFolder(folder: string): Promise<InstalledModel[]> {
    const inside = existsSync(folder) ? readdirSync(folder).map((name) => resolve(join(folder, name))) : [];
    const sources = isCheckpoint(folder)
      ? [folder]
      : [...modelFilesIn(folder), ...inside.filter(isCheckpoint)];
    const added: InstalledModel[] = [];
    for (const source of sources) {
      try {
        added.push(await this.add(resolve(source)));
      } catch (error) {
        const { code, message } = toProblem(error);
        if (sources.length === 1 || !['bad-model', 'unsupported-model'].includes(code)) throw error;
        this.#say('error', code, message);
      }
    }
    if (added.length === 0) throw new JiyaoError('no-model', `${folder} holds no usable model.`);
    return added;
  }

  remove(id: string): void {
    if (!this.#folder.remove(id)) throw new JiyaoError('unknown-model', `${id} is not installed.`);
  }

  /** Forgets what failed in this run, for when the user asks outright. */
  tryAgain(): void {
    this.#installer.forgetRefusals();
    this.#retryAt.clear();
    this.#said.clear();
  }

  /** Stops the downloads under way. They resume where they stopped. */
  cancel(): void {
    this.#installer.cancel();
  }

  close(): void {
    this.#installer.close();
  }

  /** A file in the folder that the catalog does not know has an id and no source. */
  #recipe(choice: string): Recipe {
    const { models, damaged } = this.#folder.scan();
    const isLocalId = !catalogEntry(choice) && [...models, ...damaged].some(({ id }) => id === choice);
    return isLocalId ? { id: choice, name: choice, sources: [] } : parseChoice(choice);
  }

  #missing(kind: ModelKind, { choice, language }: Wanted): Recipe[] {
    if (!choice) return downloadOrder(kind, this.#computer, language).map(recipeOf);
    return [this.#recipe(choice)].filter(({ id }) =>
      covers(catalogEntry(id) ?? { languages: null }, language),
    );
  }

  async #install(recipes: Recipe[], signal: AbortSignal | undefined): Promise<FoundModel> {
    const path = await this.#installer.installFirst(recipes, {
      signal,
      onFallback: (refused, instead) =>
        this.#say(
          'info',
          'model-fallback',
          `The hub refused ${refused.join(', ')}; taking ${instead} instead.`,
        ),
    });
    return this.#folder.describe(path);
  }

  #say(level: Notice['level'], code: string, message: string): void {
    if (this.#said.has(message)) return;
    this.#said.add(message);
    this.#events.emit('notice', { level, code, message });
  }
}
