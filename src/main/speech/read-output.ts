import type { Phrase } from '../engines/speech-api.ts';
import type { WhisperOutput } from '../engines/whisper-addon.ts';
import { hasLoop, withoutLoops } from './loops.ts';

export interface Reading {
  phrases: Phrase[];
  tokens: number[];
  /** How far into the audio the text reaches. */
  reachedMs: number;
  isSound: boolean;
}

/** One encoder position, and one step of a timestamp token. */
export const STEP_MS = 20;
/** The audio has no long silences, and slow speech is about 8 letters a second: fewer means skipped words. */
const MIN_LETTERS_A_SECOND = 5;
const SKIPPED_MS = 4500;
/** Each token's mean log probability is about -0.3 on clear speech and -0.8 on names and mumbling. */
const WILD_GUESS = -1.5;

/** What subtitles say of sounds, such as [BLANK_AUDIO] or (laughs), but not Whisper's own [_TOKENS_]. */
const SOUND_NOTE = / ?(?:\[(?!_)[^[\]]*\]|[(（][^[()）]*[)）]|\*[^[*]*\*|[♪♫]|>>)/gu;
const SCRIPTS: Record<string, RegExp> = {
  zh: /\p{sc=Han}/u,
  ja: /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/u,
  ko: /\p{sc=Hangul}/u,
};

/** Whisper sometimes slides into translating, and goes on so while it reads that as its context. */
const isTranslated = ({ text }: Phrase, language: string): boolean =>
  SCRIPTS[language]?.test(text) === false && /(?:\p{Ll}+[ ,]+){3}/u.test(text);

export const letters = (text: string): string => text.replaceAll(/[^\p{L}\p{N}]/gu, '').toLowerCase();

/** A syllable character or a digit takes as long to say as several letters. */
const spokenLength = (text: string): number =>
  letters(text).replaceAll(/[\p{sc=Han}\p{sc=Hangul}\p{sc=Hiragana}\p{sc=Katakana}\p{N}]/gu, 'syl').length;

const isRepeat = (phrase: Phrase, before: Phrase | undefined): boolean =>
  before !== undefined && spokenLength(phrase.text) > 12 && letters(phrase.text) === letters(before.text);

function skipsSpeech(phrase: Phrase, before: Phrase | undefined): boolean {
  const ms = phrase.endMs - (before?.endMs ?? 0);
  return ms > SKIPPED_MS && spokenLength(phrase.text) < (MIN_LETTERS_A_SECOND * ms) / 1000;
}

/** Splits Whisper's text at its timestamp tokens, judges it, and takes out its loops. */
export function readOutput([output]: WhisperOutput, durationMs: number, language: string): Reading {
  const raw = output?.text.replaceAll(SOUND_NOTE, '') ?? '';
  const phrases: Phrase[] = [];
  let [timeMs, open] = [0, ''];
  for (const [, marker, step, words] of raw.matchAll(/(\[_(?:BEG_|TT_(\d+))\])|\[_\w+\]|([^[]+)/g)) {
    open += words ?? '';
    if (!marker) continue;
    const markedMs = Math.min(durationMs, Number(step ?? 0) * STEP_MS);
    if (open.trim()) phrases.push({ startMs: timeMs, endMs: markedMs, text: open });
    [timeMs, open] = [markedMs, ''];
  }

  // Words after the last timestamp run to the end, unless the token limit cut them off.
  const isCutOff = !raw.endsWith(']');
  const loops = hasLoop(phrases.map(({ text }) => text).join('') + open);
  if (open.trim() && (!isCutOff || phrases.length === 0))
    phrases.push({ startMs: timeMs, endMs: durationMs, text: open });
  const logProbabilities = output?.tokens.map(({ p }) => Math.log(p)) ?? [];
  const isGuess = logProbabilities.reduce((sum, one) => sum + one, 0) < WILD_GUESS * logProbabilities.length;
  const isFaulty = phrases.some(
    (phrase, index) =>
      isTranslated(phrase, language) ||
      [isRepeat, skipsSpeech].some((fault) => fault(phrase, phrases[index - 1])),
  );

  return {
    phrases: phrases
      .filter((phrase, index) => !isRepeat(phrase, phrases[index - 1]) && letters(phrase.text) !== '')
      // Chinese phrases often end with no mark, and would run into the next.
      .map((phrase) => ({
        ...phrase,
        text: withoutLoops(phrase.text)
          .replaceAll('\uFFFD', '')
          .replace(/\p{sc=Han}$/u, '$& '),
      })),
    tokens: output?.tokens.map(({ id }) => id).slice(0, raw.endsWith('[_EOT_]') ? -1 : undefined) ?? [],
    reachedMs: phrases.at(-1)?.endMs ?? 0,
    isSound: phrases.length > 0 && !loops && !isGuess && !isFaulty,
  };
}
