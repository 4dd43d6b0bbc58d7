import { JiyaoError, toProblem } from '../../shared/errors.ts';
import type { SpawnChild } from '../engines/child.ts';
import { modelsApi, type InstallProgress, type ModelSource } from '../engines/models-api.ts';
import { againIfLost, SupervisedWorker } from '../engines/supervisor.ts';
import type { Events } from '../events.ts';
import { catalogEntry } from './catalog.ts';
import type { Recipe } from './recipe.ts';

/** The network has shorter time-outs of its own; this catches a worker that hangs. */
const SILENCE_MS = 15 * 60_000;
const IDLE_MS = 2000;

export interface InstallerSetup {
  folder: string;
  spawn: SpawnChild;
  events: Events;
  /** The setting, read at each download. */
  mirror?: (() => string) | undefined;
}

export interface InstallOptions {
  signal?: AbortSignal | undefined;
  /** Called when a later source or recipe is taken, with the repositories refused and the one taken. */
  onFallback?(refused: string[], instead: string): void;
}

/** Runs installs in the worker, and remembers what the hub has refused. */
export class Installer {
  readonly #folder: string;
  readonly #events: Events;
  readonly #mirror: () => string;
  readonly #worker: SupervisedWorker<typeof modelsApi>;
  readonly #refusals = new Map<string, JiyaoError>();
  #everything = new AbortController();

  constructor({ folder, spawn, events, mirror = () => '' }: InstallerSetup) {
    this.#mirror = mirror;
    this.#folder = folder;
    this.#events = events;
    this.#worker = new SupervisedWorker({ name: 'models', api: modelsApi, spawn, idleMs: IDLE_MS });
  }

  /**
   * Installs the first recipe that the hub does not refuse, and returns the file's path. Any other
   * failure ends the search: a bad connection must not leave someone with a lesser model for good.
   */
  async installFirst(recipes: Recipe[], options: InstallOptions): Promise<string> {
    const signal = AbortSignal.any([this.#everything.signal, ...(options.signal ? [options.signal] : [])]);
    const refused = new Map<string, JiyaoError>();
    for (const recipe of recipes) {
      for (const source of recipe.sources) {
        const key = JSON.stringify([source, this.#mirror()]);
        try {
          if (this.#refusals.has(key)) throw this.#refusals.get(key);
          return await this.#install(recipe, source, signal, () => {
            if (refused.size > 0 && source.type === 'hub')
              options.onFallback?.([...refused.keys()], source.repository);
          });
        } catch (error) {
          if (source.type !== 'hub' || toProblem(error).code !== 'hub-refused') throw error;
          this.#refusals.set(key, error as JiyaoError);
          refused.set(source.repository, error as JiyaoError);
        }
      }
    }
    const [only, ...others] = refused.values();
    const reason = others.length === 0 ? only?.message : `The hub refused ${[...refused.keys()].join(', ')}.`;
    const advice = recipes.some(({ id }) => catalogEntry(id))
      ? ''
      : ' Check the name; a gated model needs HF_TOKEN.';
    throw new JiyaoError('hub-refused', `${reason}${advice}`);
  }

  forgetRefusals(): void {
    this.#refusals.clear();
  }

  cancel(): void {
    this.#everything.abort(new JiyaoError('cancelled', 'The model download was cancelled.'));
    this.#everything = new AbortController();
  }

  close(): void {
    this.#everything.abort(new JiyaoError('cancelled', 'The model download was stopped.'));
    this.#worker.stop();
  }

  async #install(
    { id, name }: Recipe,
    source: ModelSource,
    signal: AbortSignal,
    onStart: () => void,
  ): Promise<string> {
    let last: InstallProgress | undefined;
    const onProgress = (progress: InstallProgress | null): void => {
      if (!progress) return;
      if (!last) onStart();
      last = progress;
      this.#events.emit('models.progress', { id, name, ...progress });
    };
    try {
      const request = { folder: this.#folder, id, name, source, mirror: this.#mirror() };
      const path = await againIfLost(() =>
        this.#worker.call('install', request, { signal, onProgress, timeoutMs: SILENCE_MS }),
      );
      if (last) last = { ...last, doneBytes: last.totalBytes };
      return path;
    } finally {
      // Also after a failure, so that no progress bar is left standing.
      if (last) onProgress({ ...last, stage: 'done' });
    }
  }
}
