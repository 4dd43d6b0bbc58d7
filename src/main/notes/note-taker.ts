import { setImmediate } from 'node:timers/promises';
import { consult } from './arbiter/consult.ts';
import { partsOf } from './draft.ts';
import { runRoles } from './machine.ts';
import { Notebook, type NotesOptions } from './notebook.ts';
import type { Passage } from './talk/passages.ts';
import { criterionIn } from './rules/requirement.ts';
import { sceneAt, type Scene } from './talk/scene.ts';

export type { NotesOptions } from './notebook.ts';
export { refreshNotes } from './refresh.ts';

export interface NoteTaker {
  /** New segments were stored, or the meeting's `transcribedMs` moved on. */
  update(): void;
  /** Completes the notes. Rejects only on abort, or when the library cannot be written. */
  finish(): Promise<void>;
}

/** A passage waits this long for the reply that accepts, rejects or corrects it. */
const SETTLE_MS = 12_000;
/** How long a live stretch may wait on the model before the built-in writer takes the rest, and how long after the stop. */
const LIVE_LIMIT_MS = 12_000;
const FINISH_LIMIT_MS = 3000;
/** Only this much of what is already noted is read again, so a pass costs the same in the third hour. */
const CONTEXT_SEGMENTS = 100;
const DIGEST_EVERY_MS = 60_000;
/** The longest that a pass keeps the event loop to itself. */
const BREATH_MS = 25;

const endOf = ({ segments }: Passage): number => segments.at(-1)!.endMs ?? segments.at(-1)!.startMs ?? 0;
const startOf = ({ segments }: Passage): number | null => segments[0]!.startMs;

class Session implements NoteTaker {
  readonly #options: NotesOptions;
  readonly #notebook: Notebook;
  readonly #resumeMs: number;
  readonly #stopped = new AbortController();
  /** Passages that were taken through the roles, and those still to come that already belong to an item. */
  readonly #seen = new Set<string>();
  readonly #cited = new Set<string>();
  /** Segment ids: all up to the first are noted, and reading starts after the second. */
  #notedUpTo = 0;
  #readAfter = 0;
  #digested = { atMs: 0, rulings: 0 };
  #queue: Promise<void> = Promise.resolve();
  #isQueued = false;

  constructor(options: NotesOptions) {
    const { library, meetingId, fromScratch } = options;
    this.#options = options;
    this.#notebook = new Notebook(options);
    // An untimed transcript has no place to go on from, so it starts again too.
    this.#resumeMs = fromScratch ? 0 : library.meetings.get(meetingId).notedMs;
    if (this.#resumeMs === 0 && (fromScratch || library.items.rulings(meetingId).length > 0)) {
      library.atomically(() => {
        library.items.clearGenerated(meetingId);
        library.meetings.update(meetingId, { notedMs: 0 });
      });
    }
  }

  update(): void {
    if (this.#isQueued) return;
    this.#isQueued = true;
    // What a failed pass left is taken by the next, and `finish` reports a failure that lasts.
    this.#queue = this.#queue.then(() => this.#timedPass(false)).catch(() => {});
  }

  async finish(): Promise<void> {
    const timer = this.#abortIfLive(this.#stopped, FINISH_LIMIT_MS);
    const finished = this.#queue.then(() => this.#timedPass(true));
    this.#queue = finished.catch(() => {});
    await finished.finally(() => clearTimeout(timer));
    this.#options.onProgress?.(1);
  }

  #abortIfLive(controller: AbortController, ms: number): NodeJS.Timeout | undefined {
    return this.#options.urgency === 'live' ? setTimeout(() => controller.abort(), ms) : undefined;
  }

  async #timedPass(isLast: boolean): Promise<void> {
    this.#isQueued = false;
    this.#options.signal.throwIfAborted();
    const overdue = new AbortController();
    const timer = this.#abortIfLive(overdue, LIVE_LIMIT_MS);
    await this.#pass(isLast, AbortSignal.any([overdue.signal, this.#stopped.signal])).finally(() =>
      clearTimeout(timer),
    );
  }

  async #pass(isLast: boolean, cutOff: AbortSignal): Promise<void> {
    const { library, meetingId } = this.#options;
    const { transcribedMs } = library.meetings.get(meetingId);
    const segments = library.segments.list(meetingId, this.#readAfter);
    const passages = this.#notebook.read(segments);
    const spokenMs = passages.reduce((latest, passage) => Math.max(latest, endOf(passage)), 0);
    const heardMs = Math.max(spokenMs, transcribedMs);
    const fresh = passages.filter(
      (passage) => passage.segments[0]!.id > this.#notedUpTo && !this.#seen.has(passage.id),
    );
    const firstWaiting = isLast ? -1 : fresh.findIndex((passage) => endOf(passage) + SETTLE_MS > heardMs);
    const waiting = firstWaiting < 0 ? [] : fresh.splice(firstWaiting);
    const due = new Set(fresh);
    await this.#note(
      passages.flatMap((passage, index) => (due.has(passage) ? [sceneAt(passages, index)] : [])),
      cutOff,
    );

    const ids = segments.map(({ id }) => id).sort((a, b) => a - b);
    const noted = ids.filter((id) => waiting.every((passage) => id < passage.segments[0]!.id));
    this.#notedUpTo = noted.at(-1) ?? this.#notedUpTo;
    this.#readAfter = noted.at(-CONTEXT_SEGMENTS) ?? this.#readAfter;
    for (const id of this.#seen) if (Number.parseInt(id) <= this.#notedUpTo) this.#seen.delete(id);
    if (isLast) this.#notebook.close();
    await this.#notebook.translate();
    await this.#sumUp(waiting[0] ? (startOf(waiting[0]) ?? 0) : heardMs, isLast);
  }

  async #note(scenes: Scene[], cutOff: AbortSignal): Promise<void> {
    const { library, meetingId, onProgress } = this.#options;
    const notebook = this.#notebook;
    const run = await notebook.open(cutOff);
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
        notebook.hear(focus);
        if ((startOf(focus) ?? Infinity) < this.#resumeMs || this.#cited.delete(focus.id)) return true;
        const isUsedUp = notebook.arbiter.reconsider(scene, run.setting);
        // The answer to "how do we accept it?" is the criterion, which a model would take for a requirement.
        const source = isUsedUp && focus.cues.has('criterion') && criterionIn(focus, scene.after[0])?.from;
        if (source && source !== focus) this.#cited.add(source.id);
        return isUsedUp;
      },
      settle: async (draft, { scene, grounds }) => {
        const replacedId = await consult(
          draft,
          scene,
          library.items.all(meetingId),
          run.setting.language,
          run.advisor,
        );
        run.signal.throwIfAborted();
        library.atomically(() => {
          notebook.arbiter.settle(notebook.fairCopy(draft), scene, replacedId);
          library.meetings.update(meetingId, { notedMs: startOf(scene.focus) ?? 0 });
        });
        for (const passage of scene.after)
          if (partsOf(grounds).includes(passage)) this.#cited.add(passage.id);
      },
    });
  }

  /** Title, summary and topics follow each change of the items, and otherwise the clock. */
  async #sumUp(notedMs: number, isLast: boolean): Promise<void> {
    const { library, meetingId, urgency, signal } = this.#options;
    const { rulings } = this.#notebook.arbiter;
    const isStale = rulings > this.#digested.rulings || notedMs - this.#digested.atMs >= DIGEST_EVERY_MS;
    if (!isLast && !isStale) {
      if (notedMs > library.meetings.get(meetingId).notedMs) library.meetings.update(meetingId, { notedMs });
      return;
    }
    this.#digested = { atMs: notedMs, rulings };
    await this.#notebook.retitle(!isLast || urgency === 'import');
    const { title, summary, topics } = await this.#notebook.fullDigest();
    signal.throwIfAborted();
    library.meetings.update(meetingId, {
      ...this.#notebook.authorship,
      notedMs,
      topics,
      title: title || undefined,
      // It is too early to say that there is nothing to note.
      summary: isLast || rulings > 0 || topics.length > 0 ? summary : undefined,
    });
  }
}

/** Writes a meeting's notes into the library as its transcript grows. On a half-noted meeting it goes on. */
export const startNotes = (options: NotesOptions): NoteTaker => new Session(options);
