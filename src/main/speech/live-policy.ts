import { toMs } from '../../shared/audio.ts';
import { Cutter, ONSET_MS, type Utterance } from './cutter.ts';
import { Drafts } from './drafts.ts';
import { listen } from './listen.ts';
import type { PolicyInput, Step } from './policy.ts';
import { fillsWindow, takeWindow } from './window.ts';

/** How often progress through silence is reported. */
const SILENT_STEP_MS = 1000;
const BEHIND_MS = 1000;
/** The silence that a line ends with. Whisper starts on it that long into a pause. */
export const TAIL_MS = 160;

/** A hesitation should not end a sentence, but the longer the words have waited, the shorter a pause will do. */
const pauseMs = (lengthMs: number): number => (lengthMs < 6500 ? 600 : lengthMs < 8000 ? 250 : 60);

/**
 * For low delay: each utterance as soon as it ends, with drafts while it goes on. When Whisper falls behind,
 * drafts stop and the waiting utterances share windows, which is how it catches up.
 */
export async function* livePolicy(input: PolicyInput): AsyncGenerator<Step> {
  const { audio, start, detector, hearing, signal, onPartial } = input;
  const cutter = new Cutter({
    start,
    pauseMs,
    maxMs: 9500,
    searchMs: 600,
    leadMs: ONSET_MS,
    tailMs: TAIL_MS,
  });
  const drafts = new Drafts(hearing, signal, onPartial);
  const waiting: Utterance[] = [];
  let through = start;

  async function* hearWaiting(): AsyncGenerator<Step> {
    const window = takeWindow(waiting);
    const heard = await drafts.finalize(window);
    for (const part of heard) hearing.remember(part);
    through = window.at(-1)!.end;
    yield { heard, through };
  }

  try {
    for await (const utterances of listen(audio, detector, cutter)) {
      signal.throwIfAborted();
      const isBehind = input.unreadMs() > BEHIND_MS;
      waiting.push(...utterances);
      while (isBehind ? fillsWindow(waiting) : waiting.length > 0) yield* hearWaiting();
      if (!isBehind && utterances.length === 0) drafts.follow(cutter);
      if (waiting.length === 0 && toMs(cutter.settled - through) >= SILENT_STEP_MS) {
        through = cutter.settled;
        yield { heard: [], through };
      }
    }
    while (waiting.length > 0) yield* hearWaiting();
  } finally {
    drafts.discard();
  }
}
