import { toMs, toSamples } from '../../shared/audio.ts';
import type { Phrase, SpeechRequest, SpeechResult } from '../engines/speech-api.ts';
import type { WhisperOutput, WhisperParams, WhisperSession } from '../engines/whisper-addon.ts';
import { chooseLanguage } from './choose-language.ts';
import { hasLoop, withoutLoops } from './loops.ts';
import { toFloats } from './pcm.ts';

export interface Lane {
  session: WhisperSession;
  threads: number;
  signal: AbortSignal;
}

interface Attempt {
  phrases: Phrase[];
  /** How far into the audio the text reaches. */
  reachedMs: number;
  isSound: boolean;
}

/** One encoder position, and one step of a timestamp token. */
const STEP_MS = 20;
const FULL_CONTEXT = 1500;
/** Whisper was trained on 30 s windows, and starts to repeat itself in much less than this. */
const MIN_CONTEXT = Number(process.env.MINCTX ?? 512);
/** Speech left after the last timestamp is worth a pass of its own from this length. */
const MIN_REST_MS = 1500;
const SAME_AUDIO = new Float32Array();

/** Whisper continues the style of its prompt: here Simplified characters, with punctuation. */
const STYLE_PROMPTS: Record<string, string> = { zh: '以下是普通话的句子，使用简体中文。' };

/** One greedy pass over the whole request, with its timestamps left in the text. */
const ONE_PASS: WhisperParams = {
  strategy: 0,
  best_of: 1,
  no_timestamps: !!process.env.NOTS,
  temperature_inc: 0,
  no_speech_thold: 1,
  no_context: true,
  single_segment: true,
  print_special: true,
  print_progress: false,
  suppress_non_speech_tokens: !process.env.NST,
};

/** The encoder's cost follows its window, so the window follows the audio. Attention works in blocks of 256. */
function contextFor(durationMs: number): number {
  const needed = (durationMs + 500) / STEP_MS;
  return Math.min(FULL_CONTEXT, Math.max(MIN_CONTEXT, Math.ceil(needed / 256) * 256));
}

/** Runs in the speech worker. Language and text share one encoder pass; a doubtful result gets a second try. */
export async function recognize(lane: Lane, request: SpeechRequest): Promise<SpeechResult> {
  const audio = toFloats(request.samples);
  const durationMs = toMs(audio.length);
  const sizing = { n_threads: lane.threads, audio_ctx: contextFor(durationMs) };

  const isAuto = request.language === 'auto';
  const probabilities = isAuto ? await lane.session.languages(audio, sizing, lane.signal) : { [request.language]: 1 };
  const language = chooseLanguage(probabilities, request.heardLanguages, durationMs);

  const style = STYLE_PROMPTS[language] ?? '';
  const context = language === request.heardLanguages[0] ? request.context : '';
  const terms = request.vocabulary.length > 0 ? `${request.vocabulary.join(', ')}.` : '';
  const attempt = async (samples: Float32Array, params: WhisperParams): Promise<Attempt> => {
    // Nobody speaks faster, so the limit only ends a loop early.
    const maxTokens = Math.ceil(16 + durationMs / 80);
    const all = { ...ONE_PASS, ...sizing, language, max_tokens: maxTokens, ...params };
    return read(await lane.session.transcribe(samples, all, lane.signal), durationMs);
  };

  let best = await attempt(isAuto ? SAME_AUDIO : audio, { initial_prompt: [style, terms, context].join(' ').trim() });
  if (!request.provisional && (!best.isSound || echoes(best, style + terms))) {
    if (process.env.JIYAO_DEBUG) console.error('RETRY', durationMs, JSON.stringify(best));
    const audioContext = Math.min(FULL_CONTEXT, sizing.audio_ctx + 512);
    const second = await attempt(SAME_AUDIO, { initial_prompt: '', audio_ctx: audioContext });
    if (second.isSound || second.reachedMs >= best.reachedMs) best = second;
  }

  if (process.env.JIYAO_DEBUG) console.error('W', durationMs, best.phrases.map((p) => `<${p.startMs / 1000}>${p.text}<${p.endMs / 1000}>`).join(''));
  const phrases = collapse(best.phrases);
  if (!request.provisional && best.reachedMs >= 1000 && durationMs - best.reachedMs >= MIN_REST_MS) {
    if (process.env.JIYAO_DEBUG) console.error('REST', durationMs, best.reachedMs);
    const samples = request.samples.subarray(toSamples(best.reachedMs));
    const rest = await recognize(lane, { ...request, samples, context: '', heardLanguages: [language, ...request.heardLanguages] });
    const shift = best.reachedMs;
    phrases.push(...rest.phrases.map(({ startMs, endMs, text }) => ({ startMs: startMs + shift, endMs: endMs + shift, text })));
  }
  return { language, languageCertainty: probabilities[language]!, phrases };
}

/** Splits Whisper's text at its timestamp tokens. */
function read(output: WhisperOutput, durationMs: number): Attempt {
  const raw = output[0]?.text ?? '';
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
  if (open.trim() && (!isCutOff || phrases.length === 0)) phrases.push({ startMs: timeMs, endMs: durationMs, text: open });
  const reachedMs = phrases.at(-1)?.endMs ?? 0;
  const text = phrases.map((phrase) => phrase.text).join('');
  const stutters = phrases.some((phrase, index) => isRepeat(phrase, phrases[index - 1]));
  return { phrases, reachedMs, isSound: text !== '' && !hasLoop(text + (isCutOff ? open : '')) && !stutters };
}

const letters = (text: string): string => text.replaceAll(/[^\p{L}\p{N}]/gu, '').toLowerCase();

const isRepeat = (phrase: Phrase, before: Phrase | undefined): boolean =>
  before !== undefined && letters(phrase.text).length > 8 && letters(phrase.text) === letters(before.text);

/** On unclear sound Whisper may read its prompt back. A real use of the words survives the try without it. */
const echoes = ({ phrases }: Attempt, prompt: string): boolean =>
  phrases.some(({ text }) => letters(text).length > 3 && letters(prompt).includes(letters(text)));

function collapse(phrases: Phrase[]): Phrase[] {
  return phrases
    .filter((phrase, index) => !isRepeat(phrase, phrases[index - 1]) && letters(phrase.text) !== '')
    .map((phrase) => ({ ...phrase, text: withoutLoops(phrase.text).replaceAll('\uFFFD', '') }));
}
