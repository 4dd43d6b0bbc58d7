import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { z } from 'zod';
import { JiyaoError, toProblem } from '../shared/errors.ts';
import { faultsOf } from '../shared/parse-input.ts';
import { DEFAULT_SETTINGS, Settings } from '../shared/settings.ts';
import type { Events } from './events.ts';

/** settings.json holds only what differs from the defaults. It is read each time: another process may write it. */
export class SettingsFile {
  readonly #home: string;
  readonly #file: string;
  readonly #events: Events;
  #lastGood: Partial<Settings> | undefined;
  #lastProblem = '';

  constructor(home: string, events: Events) {
    this.#home = home;
    this.#file = join(home, 'settings.json');
    this.#events = events;
  }

  /** A file that breaks while Jiyao runs, as in the middle of an edit, must not stop a recording. */
  get(): Settings {
    try {
      [this.#lastGood, this.#lastProblem] = [this.#read(), ''];
    } catch (error) {
      if (!this.#lastGood) throw error;
      const problem = toProblem(error);
      const isNew = problem.message !== this.#lastProblem;
      this.#lastProblem = problem.message;
      if (isNew) this.#events.emit('notice', { level: 'error', ...problem });
    }
    return { ...DEFAULT_SETTINGS, ...this.#lastGood };
  }

  update(change: Partial<Settings>): Settings {
    const stored = Settings.partial().parse({ ...this.#read(), ...change });
    mkdirSync(this.#home, { recursive: true, mode: 0o700 });
    writeFileAtomic.sync(this.#file, `${JSON.stringify(stored, null, 2)}\n`, { mode: 0o600 });
    const settings = this.get();
    this.#events.emit('settings.changed', settings);
    return settings;
  }

  #read(): Partial<Settings> {
    if (!existsSync(this.#file)) return {};
    try {
      return Settings.partial().parse(JSON.parse(new TextDecoder().decode(readFileSync(this.#file))));
    } catch (error) {
      const cause = error instanceof z.ZodError ? faultsOf(error) : toProblem(error).message;
      throw new JiyaoError('bad-settings', `Correct or remove ${this.#file}: ${cause}`);
    }
  }
}
