import { z } from 'zod';
import { JiyaoError } from '../../../shared/errors.ts';
import type { NotesAuthor } from '../../../shared/meeting.ts';
import type { ChatMessage, LanguageModel } from '../../engines/language-model.ts';

export type ModelSource = (language: string) => Promise<LanguageModel | null>;

/** An import may queue behind live work and a cold start; beyond this the model counts as hung. */
const CALL_LIMIT_MS = 120_000;
const MOST_FAILURES = 3;
/** After that many failures in a row, the model is left alone for this long. */
const REST_MS = 120_000;

const Answer = z.object({ note: z.string().trim().min(1) });

/** Settles with `work`, or rejects on abort even if `work` ignores the signal. */
function unlessAborted<Value>(work: Promise<Value>, signal: AbortSignal): Promise<Value> {
  const { promise, resolve, reject } = Promise.withResolvers<Value>();
  const abort = (): void => reject(signal.reason);
  if (signal.aborted) abort();
  signal.addEventListener('abort', abort);
  work.then(resolve, reject);
  return promise.finally(() => signal.removeEventListener('abort', abort));
}

/** The roles' way to a language model. Every answer may be null, and then the role goes on by rules. */
export class Advisor {
  readonly #source: ModelSource;
  readonly #urgency: 'live' | 'import';
  #opening: Promise<void> | undefined;
  #openedFor: string | undefined;
  #model: LanguageModel | null = null;
  #broken = false;
  #failures = 0;
  #restUntil = 0;
  #cutOff = AbortSignal.any([]);
  #asked = 0;
  #written = 0;

  constructor(source: ModelSource, urgency: 'live' | 'import') {
    this.#source = source;
    this.#urgency = urgency;
  }

  /** Asks for the model. Until `cutOff`, calls go to it; only an import waits for it to arrive. */
  async begin(language: string, cutOff: AbortSignal): Promise<void> {
    this.#cutOff = cutOff;
    if (language !== this.#openedFor) {
      this.#openedFor = language;
      this.#opening = (async () => this.#source(language))().then(
        (model) => void (this.#openedFor === language && (this.#model = model)),
        () => void (this.#broken = true),
      );
    }
    const moment = new Promise<void>((resolve) => setTimeout(resolve, this.#urgency === 'live' ? 20 : 0));
    await unlessAborted(
      this.#urgency === 'live' ? Promise.race([this.#opening, moment]) : this.#opening!,
      cutOff,
    ).catch(() => {});
  }

  covers(language: string): boolean {
    return this.#model !== null && (this.#model.languages?.includes(language) ?? true);
  }

  /** The model, unless the built-in writer had to stand in for most of the items. */
  author(language: string): NotesAuthor {
    if (!this.#model) return { by: 'built-in', reason: this.#broken ? 'model-failed' : 'no-model' };
    if (!this.covers(language)) return { by: 'built-in', reason: 'language' };
    const failed = this.#written * 2 < this.#asked || (this.#written === 0 && this.#failures > 0);
    return failed ? { by: 'built-in', reason: 'model-failed' } : { by: 'model', model: this.#model.name };
  }

  /** One line of text. An answer that was cut short is no answer. */
  async write(messages: ChatMessage[], maxTokens: number): Promise<string | null> {
    this.#asked++;
    const note = await this.#call(async (model, signal) => {
      const { text, complete } = await model.generate({
        messages,
        maxTokens,
        field: 'note',
        urgency: this.#urgency,
        signal,
      });
      // A server that ignores the schema may wrap the object in prose or a code fence.
      return complete ? Answer.parse(JSON.parse(/\{.*\}/s.exec(text)?.[0] ?? text)).note : null;
    });
    if (note !== null) this.#written++;
    return note;
  }

  /** How likely each one-word option is. Without token probabilities, the model's own word gets most of the weight. */
  weigh(messages: ChatMessage[], options: string[]): Promise<number[] | null> {
    return this.#call(async (model, signal) => {
      const request = { messages, urgency: this.#urgency, signal };
      const odds = await model.weigh?.({ ...request, options });
      if (odds) return odds;
      const { text } = await model.generate({ ...request, maxTokens: 8 });
      const word = text.toLowerCase().replaceAll(/[^\p{L}]/gu, '');
      const chosen = options.findIndex((option) => word.startsWith(option));
      return chosen < 0
        ? null
        : options.map((_, index) => (index === chosen ? 0.9 : 0.1 / (options.length - 1)));
    });
  }

  async #call<Value>(
    ask: (model: LanguageModel, signal: AbortSignal) => Promise<Value | null>,
  ): Promise<Value | null> {
    if (!this.#model || this.#cutOff.aborted || Date.now() < this.#restUntil) return null;
    const limit = new AbortController();
    const timer = setTimeout(() => limit.abort(), CALL_LIMIT_MS);
    const signal = AbortSignal.any([this.#cutOff, limit.signal]);
    try {
      const value = await unlessAborted(ask(this.#model, signal), signal);
      this.#failures = 0;
      return value;
    } catch (error) {
      // The meeting became private, or the server was switched off: the source now has another model.
      if (error instanceof JiyaoError && error.code === 'remote-withdrawn') {
        const language = this.#openedFor!;
        [this.#model, this.#openedFor] = [null, undefined];
        await this.begin(language, this.#cutOff);
      }
      if (++this.#failures >= MOST_FAILURES || limit.signal.aborted) this.#restUntil = Date.now() + REST_MS;
      return null;
    } finally {
      clearTimeout(timer);
    }
  }
}
