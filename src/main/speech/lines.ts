import { toMs } from '../../shared/audio.ts';
import type { Phrase } from '../engines/speech-api.ts';
import type { Window } from './window.ts';

/** Words with their place in the meeting. */
export interface Line {
  startMs: number;
  endMs: number;
  text: string;
  /** The index of the utterance that they start in. */
  utterance: number;
}

/** A place between two words, with its time in the window. */
interface Gap {
  offset: number;
  ms: number;
  /** How far from a pause it may seem to be, and still be worse than the end of a sentence there. */
  penaltyMs: number;
  endsSentence: boolean;
}

const SENTENCE_END = /(?:(?<!\b(?:Mr|Mrs|Ms|Dr|\p{Lu}))\.|[?!。？！])["”’]?$/u;
const WORD_START = /(?<=\S)(?=\s)|(?<=[\p{sc=Han}。？！，；、,?!])(?=\p{sc=Han})|$/gu;
/** Whisper's times are about this rough. */
const SLACK_MS = 1200;
/** Speech with no pause is one line up to this length. Longer, it breaks at sentences, into lines of at least the second. */
const MAX_BREATH_MS = 10_000;
const MIN_LINE_MS = 2500;

/** Whisper times only the ends of its phrases; the words between are spread evenly. */
function gapsOf(phrases: Phrase[]): Gap[] {
  let start = 0;
  return phrases.flatMap(({ startMs, endMs, text }, index) => {
    const offset = start;
    start += text.length;
    return [...text.matchAll(WORD_START)].map((match): Gap => {
      const before = text.slice(0, match.index);
      const isTimed = match.index === text.length;
      const endsSentence = SENTENCE_END.test(before) || (isTimed && /\p{sc=Han}$/u.test(before));
      const penaltyMs = endsSentence ? 0 : (/[,;，；、]$/.test(before) ? 900 : 1800) - (isTimed ? 500 : 0);
      const ms = isTimed
        ? (endMs + (phrases[index + 1]?.startMs ?? endMs)) / 2
        : startMs + ((endMs - startMs) * match.index) / text.length;
      return { offset: offset + match.index, ms, penaltyMs, endsSentence };
    });
  });
}

/**
 * Makes lines of Whisper's phrases, which break anywhere. Lines break where a sentence ends, and where
 * `mustBreakBefore` an utterance. At a pause they take their time from the voice detector, which is exact.
 */
export function toLines(
  window: Window,
  phrases: Phrase[],
  mustBreakBefore: (utterance: number) => boolean,
): Line[] {
  const text = phrases.map((phrase) => phrase.text).join('');
  const starts = [0];
  for (const { samples } of window) starts.push(starts.at(-1)! + toMs(samples.length));
  const gaps = [
    { offset: 0, ms: phrases[0]?.startMs ?? 0, penaltyMs: 0, endsSentence: true },
    ...gapsOf(phrases),
  ];

  const breaks = [{ offset: 0, ms: 0 }];
  for (const [utterance, ms] of starts.entries()) {
    if (utterance === 0) continue;
    const cost = (gap: Gap): number => Math.abs(gap.ms - ms) + gap.penaltyMs;
    const later = gaps.filter(({ offset }) => offset >= breaks.at(-1)!.offset);
    const isLast = utterance === window.length;
    const best = isLast ? gaps.at(-1)! : later.reduce((a, b) => (cost(b) < cost(a) ? b : a));
    const isAtPause = best.endsSentence && cost(best) < SLACK_MS && !window[utterance - 1]!.continues;
    if (!isLast && !isAtPause && !mustBreakBefore(utterance)) continue;

    const isLong = ms - breaks.at(-1)!.ms > MAX_BREATH_MS;
    for (const gap of later.filter(
      ({ offset, endsSentence }) => isLong && endsSentence && offset < best.offset,
    )) {
      if (gap.ms - breaks.at(-1)!.ms >= MIN_LINE_MS && ms - gap.ms >= SLACK_MS) breaks.push(gap);
    }
    breaks.push({ offset: best.offset, ms });
  }

  return breaks.slice(1).flatMap((end, index) => {
    const start = breaks[index]!;
    const [first, last] = [
      starts.findLastIndex((ms) => ms <= start.ms),
      starts.findLastIndex((ms) => ms < end.ms),
    ];
    const inMeeting = (utterance: number, ms: number): number =>
      Math.round(toMs(window[utterance]!.start) + ms - starts[utterance]!);
    const words = text.slice(start.offset, end.offset);
    return words.trim()
      ? {
          utterance: first,
          startMs: inMeeting(
            first,
            Math.min(end.ms, Math.max(start.ms, starts[first]! + toMs(window[first]!.lead))),
          ),
          endMs: inMeeting(last, end.ms),
          text: words,
        }
      : [];
  });
}
