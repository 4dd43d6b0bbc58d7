import { setImmediate } from 'node:timers/promises';
import { modelTitle } from './digest.ts';
import { runRoles } from './machine.ts';
import { Notebook, type NotesOptions } from './notebook.ts';
import { textOf, toPassages, type Passage } from './passages.ts';
import { sceneAt, type Scene } from './scene.ts';
import { lineOf, type Line } from './topics.ts';

export type { NotesOptions } from './notebook.ts';
export { refreshNotes } from './refresh.ts';

export interface NoteTaker {
  /** New segments were stored, or the meeting's `transcribedMs` moved on. */
  update(): void;
  /** Completes the notes. Rejects only on abort, or when the library cannot be written. */
  finish(): Promise<void>;
}

/** A passage waits this long for the reply that accepts, rejects or corrects it. */
const SETTLE_MS = 14_000;
/** How long a live stretch may wait on the model before the built-in writer takes the rest, and after the stop. */
const LIVE_LIMIT_MS = 15_000;
const FINISH_LIMIT_MS = 3500;
const CONTEXT_SEGMENTS = 40;
const DIGEST_EVERY_MS = 60_000;
/** The longest that an import keeps the event loop to itself. */
const BREATH_MS = 25;

const endOf = (passage: Passage): number =>
  passage.segments.at(-1)!.endMs ?? passage.segments.at(-1)!.startMs ?? 0;

class Session implements NoteTaker {
  readonly #options: NotesOptions;
  readonly #notebook: Notebook;
  readonly #lines: Line[] = [];
  /** Passages that were taken through the roles, and those that already belong to an item. */
  readonly #seen = new Set<string>();
  readonly #cited = new Set<string>();
  readonly #resumeMs: number;
  #cutOff = new AbortController();
  #stopped = new AbortController();
  #readAfter = 0;
  #digestedMs = 0;
  #titledAt = 0;
  #title: string | null = null;
  #queue: Promise<void> = Promise.resolve();
  #waiting = false;

  constructor(options: NotesOptions) {
    const { library, meetingId, fromScratch } = options;
    this.#options = options;
    this.#notebook = new Notebook(options);
    // An untimed transcript has no place to go on from, so it starts again too.
    this.#resumeMs = fromScratch ? 0 : library.meetings.get(meetingId).notedMs;
    if (fromScratch || library.items.rulings(meetingId).length > 0) {
      library.atomically(() => {
        if (this.#resumeMs === 0) library.items.clearGenerated(meetingId);
        library.meetings.update(meetingId, { notedMs: this.#resumeMs });
      });
    }
  }

  update(): void {
    if (this.#waiting) return;
    this.#waiting = true;
    // What a failed pass left is taken by the next, and `finish` reports a failure that lasts.
    this.#queue = this.#queue.then(() => this.#pass(false)).catch(() => {});
  }

  async finish(): Promise<void> {
    const isLive = this.#options.urgency === 'live';
    const timer = isLive ? setTimeout(() => this.#stopped.abort(), FINISH_LIMIT_MS) : undefined;
    const finished = this.#queue.then(() => this.#pass(true));
    this.#queue = finished.catch(() => {});
    await finished.finally(() => clearTimeout(timer));
  }

  async #pass(isLast: boolean): Promise<void> {
    const { library, meetingId, urgency, signal } = this.#options;
    this.#waiting = false;
    signal.throwIfAborted();
    const segments = library.segments.list(meetingId, this.#readAfter);
    const passages = toPassages(segments);
    const heardMs = passages.reduce(
      (latest, passage) => Math.max(latest, endOf(passage)),
      library.meetings.get(meetingId).transcribedMs,
    );
    const isDue = (passage: Passage): boolean =>
      isLast || (endOf(passage) > 0 && endOf(passage) + SETTLE_MS <= heardMs);
    const unseen = passages.filter(
      (passage) => !passage.segments.every(({ id }) => id <= this.#readAfter) && !this.#seen.has(passage.id),
    );
    const firstWaiting = unseen.findIndex((passage) => !isDue(passage));
    const due = new Set(firstWaiting < 0 ? unseen : unseen.slice(0, firstWaiting));
    const scenes = passages.flatMap((passage, index) => (due.has(passage) ? [sceneAt(passages, index)] : []));

    this.#cutOff = new AbortController();
    const timer = urgency === 'live' ? setTimeout(() => this.#cutOff.abort(), LIVE_LIMIT_MS) : undefined;
    try {
      await this.#note(scenes, textOf(passages.slice(0, 200)));
      const notedMs = firstWaiting < 0 ? heardMs : (unseen[firstWaiting]!.segments[0]!.startMs ?? 0);
      await this.#sumUp(passages.some((passage) => endOf(passage) > 0) ? notedMs : 0, isLast);
    } finally {
      clearTimeout(timer);
    }
    const waitingIds = unseen
      .filter((passage) => !due.has(passage))
      .flatMap((passage) => passage.segments.map(({ id }) => id));
    const settled = passages.filter(({ segments: [first] }) => waitingIds.every((id) => first!.id < id));
    // Reading starts at a sentence's start, or its tail would come by as a new sentence.
    this.#forgetBefore(settled.at(-CONTEXT_SEGMENTS), passages);
    if (isLast) this.#options.onProgress?.(1);
  }

  #forgetBefore(oldest: Passage | undefined, passages: Passage[]): void {
    if (!oldest) return;
    this.#readAfter = oldest.segments[0]!.id - 1;
    for (const { segments } of passages.slice(0, passages.indexOf(oldest))) {
      for (const { id } of segments) if (id > this.#readAfter) this.#seen.add(`${id}:0`);
    }
  }

  async #note(scenes: Scene[], sample: string): Promise<void> {
    const { library, meetingId, onProgress } = this.#options;
    const { arbiter } = this.#notebook;
    const run = await this.#notebook.open(
      sample,
      AbortSignal.any([this.#cutOff.signal, this.#stopped.signal]),
    );
    let [taken, breathedAt] = [0, performance.now()];
    await runRoles({
      ...run,
      scenes,
      absorbs: async (scene) => {
        const { focus } = scene;
        if (performance.now() - breathedAt > BREATH_MS) {
          onProgress?.(taken / scenes.length);
          await setImmediate();
          breathedAt = performance.now();
        }
        taken++;
        this.#seen.add(focus.id);
        this.#lines.push(lineOf(focus));
        if ((focus.segments[0]!.startMs ?? Infinity) < this.#resumeMs || this.#cited.delete(focus.id))
          return true;
        return library.atomically(() => arbiter.reconsider(scene, run.setting.date));
      },
      settle: (draft, { scene, grounds }) => {
        const notedMs = scene.focus.segments[0]!.startMs ?? 0;
        library.atomically(() => {
          arbiter.settle(draft, scene);
          library.meetings.update(meetingId, { notedMs });
        });
        for (const passage of [...grounds.wording, ...grounds.support, grounds.acceptance])
          if (passage && !this.#seen.has(passage.id)) this.#cited.add(passage.id);
      },
    });
  }

  async #sumUp(notedMs: number, isLast: boolean): Promise<void> {
    const { library, meetingId, urgency, signal } = this.#options;
    const { advisor, notesLanguage } = this.#notebook;
    const isTime = isLast || (urgency === 'live' && notedMs - this.#digestedMs >= DIGEST_EVERY_MS);
    if (!isTime) {
      if (notedMs !== library.meetings.get(meetingId).notedMs)
        library.meetings.update(meetingId, { notedMs });
      return;
    }
    this.#digestedMs = notedMs;
    const items = library.items.list(meetingId);
    const authorship = this.#notebook.authorship;
    // The title is written again each time the notes have doubled.
    if (items.length >= Math.max(3, this.#titledAt * 2) && advisor.covers(notesLanguage)) {
      this.#titledAt = items.length;
      this.#title = (await modelTitle(items, notesLanguage, advisor)) ?? this.#title;
      signal.throwIfAborted();
    }
    const { title, summary, topics } = this.#notebook.digest(this.#lines);
    library.meetings.update(meetingId, {
      ...authorship,
      notedMs,
      topics,
      title: this.#title ?? (title || undefined),
      summary: isLast || topics.length > 0 ? summary : undefined,
    });
  }
}

/** Writes a meeting's notes into the library as its transcript grows. On a half-noted meeting it goes on. */
export const startNotes = (options: NotesOptions): NoteTaker => new Session(options);
