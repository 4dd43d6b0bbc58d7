import { toMs, toSamples } from '../../shared/audio.ts';
import type { SpeechRequest, SpeechResult } from '../engines/speech-api.ts';
import type { WhisperParams, WhisperSession } from '../engines/whisper-addon.ts';
import { chooseLanguage, isMixed } from './choose-language.ts';
import { toFloats } from './pcm.ts';
import { STEP_MS, letters, readOutput, type Reading } from './read-output.ts';

export interface Lane {
  session: WhisperSession;
  threads: number;
  signal: AbortSignal;
}

const FULL_WINDOW = 1500;
/** Whisper was trained on the full 30 s. A smaller window is quicker and a little less accurate; below these it loops. */
const FITTED_WINDOWS = [512, 768];
/** Speech left after the last timestamp is worth a pass of its own from this length. */
const MIN_REST_MS = 1500;
/** Whisper reads at most 223 tokens of prompt, and drops the oldest. */
const CONTEXT_TOKENS_BESIDE_PROMPT = 100;
const SAME_AUDIO = new Float32Array();

/** Whisper continues the style of its prompt: here Simplified characters, with punctuation. */
const STYLE_PROMPTS: Record<string, string> = { zh: '以下是普通话的句子。' };

/** One greedy pass over the whole request, with its timestamps left in the text. */
const ONE_PASS: WhisperParams = {
  strategy: 0,
  best_of: 1,
  temperature_inc: 0,
  no_speech_thold: 1,
  no_context: true,
  single_segment: true,
  print_special: true,
  print_progress: false,
  suppress_non_speech_tokens: true,
};

const encoderWindow = (durationMs: number): number =>
  FITTED_WINDOWS.find((positions) => positions * STEP_MS >= durationMs + 500) ?? FULL_WINDOW;

/** On unclear sound Whisper may read its prompt back. A real use of the words survives a try without it. */
const echoes = ({ phrases }: Reading, prompt: string): boolean =>
  phrases.some(({ text }) => letters(text).length > 3 && letters(prompt).includes(letters(text)));

/** Runs in the speech worker. Language and text share one encoder pass. */
export async function recognize(lane: Lane, request: SpeechRequest): Promise<SpeechResult> {
  const audio = toFloats(request.samples);
  const durationMs = toMs(audio.length);
  const sizing = { n_threads: lane.threads, audio_ctx: encoderWindow(durationMs) };

  const isAuto = request.language === 'auto';
  const probabilities = isAuto
    ? await lane.session.languages(audio, sizing, lane.signal)
    : { [request.language]: 1 };
  const language = chooseLanguage(probabilities, request.heardLanguages, durationMs);

  async function attempt(samples: Float32Array, params: WhisperParams): Promise<Reading> {
    // Nobody speaks faster, so the limit only ends a loop early.
    const limits = { ...sizing, max_tokens: Math.ceil(16 + durationMs / 80) };
    const reading = readOutput(
      await lane.session.transcribe(samples, { ...ONE_PASS, ...limits, language, ...params }, lane.signal),
      durationMs,
      language,
    );
    return { ...reading, isSound: reading.isSound && !echoes(reading, params.initial_prompt ?? '') };
  }

  const context = language === request.heardLanguages[0] ? request.context : [];
  const terms = request.vocabulary.length > 0 ? ` ${request.vocabulary.join(', ')}.` : '';
  const prompt = (STYLE_PROMPTS[language] ?? '') + terms;
  let best = await attempt(isAuto ? SAME_AUDIO : audio, {
    initial_prompt: prompt,
    // Banning brackets bans quotation marks too, which bends the words; but a fitted window strays without the ban.
    suppress_non_speech_tokens: sizing.audio_ctx < FULL_WINDOW,
    context_tokens: Int32Array.from(prompt ? context.slice(-CONTEXT_TOKENS_BESIDE_PROMPT) : context),
  });
  if (!best.isSound && !request.once) {
    const second = await attempt(SAME_AUDIO, { audio_ctx: Math.min(FULL_WINDOW, sizing.audio_ctx + 512) });
    if (second.isSound || second.reachedMs >= best.reachedMs) best = second;
  }

  const { phrases, tokens, reachedMs, isSound } = best;
  const mixed = isMixed(probabilities, language, request.heardLanguages);
  const result = {
    language,
    languageCertainty: probabilities[language]!,
    isMixed: mixed,
    phrases,
    tokens,
    isSound,
  };
  if (reachedMs < 1000 || durationMs - reachedMs < MIN_REST_MS || (request.once && (mixed || !isSound)))
    return result;

  const samples = request.samples.subarray(toSamples(reachedMs));
  const rest = await recognize(lane, {
    ...request,
    samples,
    context: [],
    heardLanguages: [language, ...request.heardLanguages],
  });
  const later = rest.phrases.map(({ startMs, endMs, text }) => ({
    startMs: startMs + reachedMs,
    endMs: endMs + reachedMs,
    text,
  }));
  return {
    ...result,
    phrases: [...phrases, ...later],
    isSound: isSound && (rest.isSound || later.length === 0),
  };
}
