import type { Segment } from '../../shared/meeting.ts';
import { secretsIn } from '../../shared/secrets.ts';
import type { Settings } from '../../shared/settings.ts';
import { isUsers, type StoredItem } from '../memory/items.ts';
import type { Library } from '../memory/library.ts';
import type { MeetingChange } from '../memory/meetings.ts';
import { Advisor, type ModelSource } from './model/advisor.ts';
import { Arbiter } from './arbiter/arbiter.ts';
import { digestOf, modelTitle, type Digest } from './digest/digest.ts';
import type { Draft, Setting } from './draft.ts';
import { languageOf } from './language.ts';
import type { Stretch } from './machine.ts';
import { toPassages, type Passage } from './talk/passages.ts';
import { substanceOf } from './rules/reference.ts';
import { Subjects } from './planner/subjects.ts';
import { scriptOf, type Script } from './text/script.ts';
import { lineOf, type Line } from './digest/topics.ts';
import { Translator, type Languages } from './writer/translator.ts';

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

const SAMPLE_SEGMENTS = 300;
const CHAT_LINES = 20;
/** Live notes wait this long for translations, also after the stop: they cannot be sent in two languages. */
const TRANSLATION_MS = 30_000;

/** One meeting's notes in the library, with what every run of the roles over them needs. */
export class Notebook {
  readonly arbiter: Arbiter;
  readonly #advisor: Advisor;
  readonly #translator: Translator;
  readonly #options: NotesOptions;
  readonly #subjects = new Subjects();
  readonly #secrets = new Set<string>();
  readonly #lines: Line[] = [];
  #script!: Script;
  #language = 'en';
  #hasWords = false;
  #title: string | null = null;
  #titledAt = 0;

  constructor(options: NotesOptions) {
    this.#options = options;
    this.#advisor = new Advisor(options.model, options.urgency);
    this.#translator = new Translator(this.#advisor);
    this.arbiter = new Arbiter(options.library.items, options.meetingId, (text) => this.#script.write(text));
  }

  /** Notes follow the user's choice only where the model knows both languages. */
  get #notesLanguage(): string {
    const wanted = this.#options.settings.notesLanguage;
    const canTranslate =
      wanted !== 'spoken' && this.#advisor.covers(wanted) && this.#advisor.covers(this.#language);
    return canTranslate ? wanted : this.#language;
  }

  get authorship(): MeetingChange {
    return { notesAuthor: this.#advisor.author(this.#language), notesLanguage: this.#notesLanguage };
  }

  /** Also learns the language from the words, while the meeting has none. */
  read(segments: Segment[]): Passage[] {
    const { library, meetingId } = this.#options;
    const sample = segments
      .slice(0, SAMPLE_SEGMENTS)
      .map(({ text }) => text)
      .join('\n');
    this.#script = scriptOf(sample);
    this.#language = library.meetings.get(meetingId).language ?? languageOf(sample);
    this.#hasWords = sample !== '';
    for (const secret of secretsIn(segments.map(({ text }) => text).join('\n'))) this.#secrets.add(secret);
    return toPassages(segments, this.#script.read, this.#language, this.#secrets);
  }

  /** Takes in a passage for the topics, the summary and the sense of what matters. */
  hear(passage: Passage): void {
    this.#lines.push(lineOf(passage));
    this.#subjects.hear(passage);
  }

  /** Prepares a run over what was last read. The model has a say until `cutOff`. */
  async open(cutOff: AbortSignal): Promise<Omit<Stretch, 'scenes' | 'absorbs' | 'settle'>> {
    const { library, meetingId, signal } = this.#options;
    if (this.#hasWords) await this.#advisor.begin(this.#language, AbortSignal.any([signal, cutOff]));
    signal.throwIfAborted();
    const { date, userNotes } = library.meetings.get(meetingId);
    const attention = new Set(substanceOf(this.#script.read(userNotes)));
    const setting: Setting = {
      date,
      language: this.#language,
      people: this.#people(),
      subjects: this.#subjects,
      attention,
    };
    return { setting, advisor: this.#advisor, signal };
  }

  /** The draft as it is stored: in the meeting's script, with its owner spelled as the library has them. */
  fairCopy(draft: Draft): Draft {
    const { library, meetingId } = this.#options;
    const { read, write } = this.#script;
    const owner =
      draft.owner &&
      (library.items.people(meetingId).find((name) => read(name) === draft.owner) ?? write(draft.owner));
    return {
      ...draft,
      owner,
      text: write(draft.text),
      acceptanceCriteria: draft.acceptanceCriteria.map(write),
      modules: draft.modules.map(write),
    };
  }

  /** Follows the arbiter, so it reaches what was added to an item later, and what a busy model left over before. */
  async translate(wanted = this.#notesLanguage, isDue?: (item: StoredItem) => boolean): Promise<void> {
    const { library, meetingId, settings, signal, urgency } = this.#options;
    const isChosen = wanted !== this.#language || wanted === settings.notesLanguage;
    if (!isChosen || !this.#advisor.covers(wanted)) return;
    const limits = urgency === 'live' ? [AbortSignal.timeout(TRANSLATION_MS)] : [];
    await this.#advisor.begin(this.#language, AbortSignal.any([signal, ...limits]));
    for (const item of library.items.all(meetingId)) {
      if (item.status !== 'current' || isUsers(item) || isDue?.(item) === false) continue;
      const words = await this.#translator.item(item, this.#languages(wanted));
      signal.throwIfAborted();
      if (words) library.items.revise(meetingId, item, words);
    }
  }

  /** Ends the notes. A chat gives no items, unless the user's own notes say that it was more. */
  close(): void {
    const { library, meetingId } = this.#options;
    if (this.#lines.length >= CHAT_LINES && !library.meetings.get(meetingId).userNotes.trim())
      this.arbiter.sweep();
  }

  /** Asks the model for a title at the first item, and with `again`, each time the notes have doubled since. */
  async retitle(again: boolean): Promise<void> {
    const items = this.#options.library.items.list(this.#options.meetingId);
    const isDue = this.#titledAt === 0 ? items.length > 0 : again && items.length >= this.#titledAt * 2;
    if (!isDue || !this.#advisor.covers(this.#notesLanguage)) return;
    this.#titledAt = items.length;
    this.#title = await modelTitle(items, this.#notesLanguage, this.#advisor);
  }

  digest(language = this.#notesLanguage): Digest {
    const { library, meetingId } = this.#options;
    const { read, write } = this.#script;
    const items = library.items.list(meetingId).map((item) => ({ ...item, text: read(item.text) }));
    const userNotes = read(library.meetings.get(meetingId).userNotes);
    const suggestedTitle = language === this.#notesLanguage ? this.#title : null;
    const input = { items, userNotes, language, people: this.#people(), suggestedTitle };
    const { title, summary, topics } = digestOf({
      ...input,
      lines: language === this.#language ? this.#lines : null,
    });
    return {
      title: write(title),
      summary: write(summary),
      topics: topics.map((topic) => ({ ...topic, title: write(topic.title) })),
    };
  }

  /** The digest, with the model's help where the notes are translated. */
  async fullDigest(wanted = this.#notesLanguage): Promise<Digest> {
    const digest = this.digest(wanted);
    if (wanted === this.#language || !this.#advisor.covers(wanted)) return digest;
    return this.#translator.digest(digest, this.digest(this.#language), this.#languages(wanted));
  }

  #languages(wanted: string): Languages {
    return { spoken: this.#language, wanted, script: this.#script };
  }

  #people(): string[] {
    return this.#options.library.items.people(this.#options.meetingId).map(this.#script.read);
  }
}
