import { toMs } from '../../shared/audio.ts';
import type { Cutter, Utterance } from './cutter.ts';
import type { Heard, Hearing } from './hearing.ts';
import type { Window } from './window.ts';

interface Draft {
  utterance: Utterance;
  /** Made at a pause and at full quality, so that it can become the final text. */
  isCandidate: boolean;
  isRunning: boolean;
  heard: Promise<Heard>;
  cancel: AbortController;
}

const FIRST_PARTIAL_MS = 640;
const MIN_REST_MS = 800;
/** After a partial, Whisper rests this many times as long as it worked, which leaves the notes some CPU. */
const REST_FACTOR = 3;

const isSame = (a: Utterance, b: Utterance): boolean => a.start === b.start && a.end === b.end;

/**
 * Whisper's work on the utterance under way: partial text while it grows, and a candidate as soon as the speaker
 * pauses. If the pause turns out to be the end, the final text is already there.
 */
export class Drafts {
  readonly #hearing: Hearing;
  readonly #signal: AbortSignal;
  readonly #onPartial: ((heard: Heard) => void) | undefined;
  #draft: Draft | undefined;
  #restUntil = 0;

  constructor(hearing: Hearing, signal: AbortSignal, onPartial: ((heard: Heard) => void) | undefined) {
    this.#hearing = hearing;
    this.#signal = signal;
    this.#onPartial = onPartial;
  }

  follow(cutter: Cutter): void {
    const utterance = cutter.open();
    const draft = this.#draft;
    if (!utterance || (draft?.isCandidate && isSame(draft.utterance, utterance))) return;
    if (cutter.isPausing) return this.#start(utterance, true);

    if (!this.#onPartial) return this.discard();
    const isDue = draft ? !draft.isRunning && performance.now() >= this.#restUntil : true;
    if (isDue && toMs(utterance.samples.length) >= FIRST_PARTIAL_MS) this.#start(utterance, false);
  }

  async finalize(window: Window): Promise<Heard[]> {
    const draft = this.#draft;
    if (draft?.isCandidate && window.length === 1 && isSame(draft.utterance, window[0]!)) {
      this.#draft = undefined;
      return [await draft.heard];
    }
    this.discard();
    return this.#hearing.hearFully(window, this.#signal);
  }

  discard(): void {
    this.#draft?.cancel.abort();
    this.#draft = undefined;
  }

  #start(utterance: Utterance, isCandidate: boolean): void {
    this.discard();
    const [cancel, startedAt] = [new AbortController(), performance.now()];
    const heard = this.#hearing.hear(
      [utterance],
      AbortSignal.any([this.#signal, cancel.signal]),
      !isCandidate,
    );
    const draft: Draft = { utterance, isCandidate, isRunning: true, heard, cancel };
    this.#draft = draft;
    void heard
      .then((result) => this.#draft === draft && this.#onPartial?.(result))
      // Whatever stopped a draft also stops the final text, which reports it.
      .catch(() => {})
      .finally(() => {
        const now = performance.now();
        draft.isRunning = false;
        this.#restUntil = now + Math.max(MIN_REST_MS, (now - startedAt) * REST_FACTOR);
      });
  }
}
