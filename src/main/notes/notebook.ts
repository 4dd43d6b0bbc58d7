import type { Settings } from '../../shared/settings.ts';
import type { Library } from '../memory/library.ts';
import { Advisor, type ModelSource } from './advisor.ts';
import { Arbiter } from './arbiter.ts';
import { digestOf, type Digest } from './digest.ts';
import type { Setting } from './draft.ts';
import { languageOf } from './language.ts';
import type { Stretch } from './machine.ts';
import { substanceOf } from './rules/reference.ts';
import type { Line } from './topics.ts';

export interface NotesOptions {
  library: Library;
  meetingId: string;
  settings: Settings;
  /** Gives null when there is none. It may take long: live notes go on without it meanwhile. */
  model: ModelSource;
  urgency: 'live' | 'import';
  signal: AbortSignal;
  /** Makes the notes anew. What the user wrote, changed or deleted stays so. */
  fromScratch?: boolean | undefined;
  onProgress?: ((fraction: number) => void) | undefined;
}

/** One meeting's notes in the library, with what every run of the roles over them needs. */
export class Notebook {
  readonly advisor: Advisor;
  readonly arbiter: Arbiter;
  readonly #options: NotesOptions;
  #language = 'en';

  constructor(options: NotesOptions) {
    this.#options = options;
    this.advisor = new Advisor(options.model, options.urgency);
    this.arbiter = new Arbiter(options.library.items, options.meetingId);
  }

  /** Notes follow the user's choice only where the model knows both languages. */
  get notesLanguage(): string {
    const wanted = this.#options.settings.notesLanguage;
    return wanted !== 'spoken' && this.advisor.covers(wanted) && this.advisor.covers(this.#language)
      ? wanted
      : this.#language;
  }

  /** Prepares a run. `sample` tells the language while the meeting has none; the model is heard until `cutOff`. */
  async open(
    sample: string,
    cutOff: AbortSignal,
  ): Promise<Pick<Stretch, 'setting' | 'advisor' | 'translateTo' | 'signal'>> {
    const { library, meetingId, settings, signal } = this.#options;
    const { date, language, userNotes } = library.meetings.get(meetingId);
    this.#language = language ?? (sample ? languageOf(sample) : this.#language);
    if (sample) await this.advisor.begin(this.#language, AbortSignal.any([signal, cutOff]));
    signal.throwIfAborted();
    const people = library.items.people(meetingId);
    const setting: Setting = {
      date,
      language: this.#language,
      people,
      attention: new Set(substanceOf(userNotes)),
    };
    const translateTo = settings.notesLanguage === this.notesLanguage ? this.notesLanguage : null;
    return { setting, advisor: this.advisor, translateTo, signal };
  }

  digest(lines: Line[]): Digest {
    const { library, meetingId } = this.#options;
    return digestOf({
      lines,
      items: library.items.list(meetingId),
      people: library.items.people(meetingId),
      userNotes: library.meetings.get(meetingId).userNotes,
      language: this.notesLanguage,
    });
  }

  get authorship(): { notesAuthor: ReturnType<Advisor['author']>; notesLanguage: string } {
    return { notesAuthor: this.advisor.author(this.#language), notesLanguage: this.notesLanguage };
  }
}
