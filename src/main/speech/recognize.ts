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
/** Whisper reads at most 223 tokens of prompt, and drops the oldest. Short audio is led astray by as many. */
export const CONTEXT_TOKENS = { full: 223, besidePrompt: 100, fitted: 64 };
const SAME_AUDIO = new Float32Array();

/** Whisper continues the style of its prompt: here Simplified characters, punctuation, and English left as it is. */
const STYLE_PROMPTS: Record<string, string> = { zh: '以下是普通话的句子，也有 English words。' };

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

const sizingFor = ({ threads }: Lane, samples: Int16Array): { n_threads: number; audio_ctx: number } => ({
  n_threads: threads,
  audio_ctx: encoderWindow(toMs(samples.length)),
});

/** Runs the encoder, whose work stays in the session, and gives each language's probability. */
export const encode = (lane: Lane, samples: Int16Array): Promise<Record<string, number>> =>
  lane.session.languages(toFloats(samples), sizingFor(lane, samples), lane.signal);

/** Runs in the speech worker. `encoded` is what `encode` gave for these samples in this lane. */
export async function recognize(
  lane: Lane,
  request: SpeechRequest,
  encoded?: Record<string, number>,
): Promise<SpeechResult> {
  const durationMs = toMs(request.samples.length);
  const sizing = sizingFor(lane, request.samples);
  const isFitted = sizing.audio_ctx < FULL_WINDOW;

  const guessed = encoded ?? (await encode(lane, request.samples));
  const probabilities = request.language === 'auto' ? guessed : { [request.language]: 1 };
  const language = chooseLanguage(probabilities, request.heardLanguages, durationMs);
  const spoken = {
    language,
    languageCertainty: probabilities[language]!,
    isMixed: isMixed(probabilities, language, request.heardLanguages),
  };
  if (spoken.isMixed && request.canSplit) return { ...spoken, phrases: [], tokens: [], isSound: false };

  async function attempt(params: WhisperParams): Promise<Reading> {
    const limits = {
      // Nobody speaks faster, so the limit only ends a loop early.
      max_tokens: Math.ceil(16 + durationMs / 80),
      // Whisper would leave a window's last sentence to the next window, which starts after it.
      min_end_step: Math.floor((durationMs - MIN_REST_MS) / STEP_MS),
    };
    const all = { ...ONE_PASS, ...sizing, ...limits, language, ...params };
    const reading = readOutput(
      await lane.session.transcribe(SAME_AUDIO, all, lane.signal),
      durationMs,
      language,
    );
    return { ...reading, isSound: reading.isSound && !echoes(reading, params.initial_prompt ?? '') };
  }

  const terms = request.vocabulary.length > 0 ? ` ${request.vocabulary.join(', ')}.` : '';
  const prompt = (STYLE_PROMPTS[language] ?? '') + terms;
  const context = language === request.heardLanguages[0] ? request.context : [];
  const contextTokens = CONTEXT_TOKENS[isFitted ? 'fitted' : prompt ? 'besidePrompt' : 'full'];
  let best = await attempt({
    initial_prompt: prompt,
    // Banning brackets bans quotation marks too, which bends the words; but a fitted window strays without the ban.
    suppress_non_speech_tokens: isFitted,
    context_tokens: Int32Array.from(context.slice(-contextTokens)),
  });
  if (!best.isSound && !request.isPartial) {
    const second = await attempt({ audio_ctx: Math.min(FULL_WINDOW, sizing.audio_ctx + 512) });
    if (second.isSound || second.reachedMs >= best.reachedMs) best = second;
  }

  const { phrases, tokens, reachedMs, isSound } = best;
  const result = { ...spoken, phrases, tokens, isSound };
  if (reachedMs < 1000 || durationMs - reachedMs < MIN_REST_MS || request.isPartial) return result;

  const samples = request.samples.subarray(toSamples(reachedMs));
  const rest = await recognize(lane, {
    ...request,
    samples,
    context: [],
    canSplit: false,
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
