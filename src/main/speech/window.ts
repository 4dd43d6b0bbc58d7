import { toSamples } from '../../shared/audio.ts';
import type { Utterance } from './cutter.ts';
import { concat } from './pcm.ts';

/** Utterances that Whisper hears joined, without the silence between them. */
export type Window = Utterance[];

/** Whisper hears 30 s, and needs a little silence at the end. */
const MAX_WINDOW = toSamples(29_400);

export const lengthOf = (utterances: Utterance[]): number =>
  utterances.reduce((sum, { samples }) => sum + samples.length, 0);

export const samplesOf = (window: Window): Int16Array => concat(window.map(({ samples }) => samples));

export const fillsWindow = (waiting: Utterance[]): boolean => lengthOf(waiting) > MAX_WINDOW;

/** Takes from `waiting` what fits one window. It ends at the longest late pause, which most likely ends a sentence. */
export function takeWindow(waiting: Utterance[]): Window {
  if (!fillsWindow(waiting)) return waiting.splice(0);
  const pauseAfter = (count: number): number =>
    waiting[count - 1]!.continues ? -1 : (waiting[count]?.start ?? 0) - waiting[count - 1]!.end;
  let best = 1;
  for (let count = 2; !fillsWindow(waiting.slice(0, count)); count++) {
    const isTooShort = lengthOf(waiting.slice(0, best)) < MAX_WINDOW * 0.8;
    if (isTooShort || pauseAfter(count) >= pauseAfter(best)) best = count;
  }
  return waiting.splice(0, best);
}

export function halve(window: Window): Window[] {
  const imbalance = (count: number): number =>
    Math.abs(2 * lengthOf(window.slice(0, count)) - lengthOf(window));
  let count = 1;
  while (count < window.length - 1 && imbalance(count + 1) < imbalance(count)) count++;
  return [window.slice(0, count), window.slice(count)];
}
