import { createParser } from 'eventsource-parser';
import { z } from 'zod';
import { JiyaoError } from '../../shared/errors.ts';
import { maskSecrets } from '../../shared/secrets.ts';
import type { Settings } from '../../shared/settings.ts';
import type { Generated, GenerateRequest, LanguageModel } from './language-model.ts';
import { optionOdds } from './language-odds.ts';
import { request, ServerError, serverUrl } from './remote-server.ts';

/** The API does not tell a model's context. This is Ollama's default, beyond which it cuts a prompt silently. */
const CONTEXT_TOKENS = 4096;
/** Long enough for a server to load its model. */
const SILENT_MS = 120_000;

const Likeliest = z.array(z.object({ token: z.string(), logprob: z.number().nullable() }));
const Chunk = z.object({
  choices: z.array(
    z.object({
      delta: z.object({ content: z.string().nullish() }).nullish(),
      finish_reason: z.string().nullish(),
      logprobs: z
        .object({ content: z.array(z.object({ top_logprobs: Likeliest.nullish() })).nullish() })
        .nullish(),
    }),
  ),
});

type Completion = Generated & { likeliest: z.infer<typeof Likeliest> | undefined };

/** Options that not every server knows. Each turns thinking off somewhere: llama.cpp and vLLM, then Ollama. */
const NO_THINKING = [{ chat_template_kwargs: { enable_thinking: false } }, { reasoning_effort: 'none' }];

function boundTo(field: string): object {
  const schema = {
    type: 'object',
    properties: { [field]: { type: 'string' } },
    required: [field],
    additionalProperties: false,
  };
  return { response_format: { type: 'json_schema', json_schema: { name: field, strict: true, schema } } };
}

/** Some servers leave a model's thoughts in its answer. */
const withoutThoughts = (text: string): string =>
  '<think>'.startsWith(text.trim()) ? '' : text.replace(/^\s*<think>.*?(?:<\/think>\s*|$)/s, '');

async function readStream(
  response: Response,
  onAlive: () => void,
  onText: GenerateRequest['onText'],
): Promise<Completion> {
  let raw = '';
  let ending: string | undefined;
  let likeliest: Completion['likeliest'];
  const parser = createParser({
    onEvent: ({ data }) => {
      if (data === '[DONE]') return void (ending ??= 'stop');
      const event: unknown = JSON.parse(data);
      const failure = ServerError.safeParse(event);
      if (failure.success)
        throw new JiyaoError('remote-failed', `The model server failed: ${failure.data.split('\n')[0]}`);
      const [choice] = Chunk.parse(event).choices;
      const shown = withoutThoughts(raw).length;
      raw += choice?.delta?.content ?? '';
      const piece = withoutThoughts(raw).slice(shown);
      if (piece) onText?.(piece);
      ending = choice?.finish_reason ?? ending;
      likeliest ??= choice?.logprobs?.content?.[0]?.top_logprobs ?? undefined;
    },
  });
  const decoder = new TextDecoder();
  for await (const bytes of response.body ?? []) {
    onAlive();
    parser.feed(decoder.decode(bytes, { stream: true }));
  }
  if (!ending) throw new JiyaoError('remote-failed', "The model server's answer broke off.");
  return { text: withoutThoughts(raw), complete: ending === 'stop', likeliest };
}

/** Ollama or any OpenAI-compatible server. Secrets are masked in all that is sent. */
export function remoteModel({ url, model }: Settings['remoteModel'], silentMs = SILENT_MS): LanguageModel {
  const base = serverUrl(url);
  const refused = new Set<string>();
  let hasProbabilities = true;
  /** OpenAI's reasoning models take only the newer name, and Ollama only the older. */
  let limitName = 'max_tokens';

  /** When the server refuses a request, it is tried with fewer options, and what it did not take is left out from then on. */
  async function post(body: () => object, options: object[], signal: AbortSignal): Promise<Response> {
    const nameOf = (option: object): string => Object.keys(option)[0]!;
    const offered = options.filter((option) => !refused.has(nameOf(option)));
    try {
      return await request(base, 'chat/completions', signal, Object.assign(body(), ...offered));
    } catch (error) {
      if (!(error instanceof JiyaoError) || error.code !== 'remote-refused') throw error;
      if (limitName === 'max_tokens' && /'max_tokens' is not supported/.test(error.message)) {
        limitName = 'max_completion_tokens';
        return post(body, offered, signal);
      }
      if (offered.length === 0) throw error;
      const culprit = offered.find((option) => error.message.includes(nameOf(option))) ?? offered.at(-1)!;
      const response = await post(
        body,
        offered.filter((option) => option !== culprit),
        signal,
      );
      refused.add(nameOf(culprit));
      return response;
    }
  }

  async function complete(
    { messages, maxTokens, signal, onText }: GenerateRequest,
    options: object[],
  ): Promise<Completion> {
    const silence = new AbortController();
    const watchdog = setTimeout(() => silence.abort(), silentMs);
    const masked = messages.map(({ role, content }) => ({ role, content: maskSecrets(content) }));
    const body = (): object => ({ model, messages: masked, [limitName]: maxTokens, stream: true });
    try {
      const response = await post(
        body,
        [{ temperature: 0 }, ...options, ...NO_THINKING],
        AbortSignal.any([silence.signal, ...(signal ? [signal] : [])]),
      );
      return await readStream(response, () => watchdog.refresh(), onText);
    } catch (error) {
      signal?.throwIfAborted();
      if (error instanceof JiyaoError) throw error;
      // A connection that breaks in mid-answer is a TypeError.
      const how = silence.signal.aborted
        ? 'stopped answering'
        : error instanceof TypeError
          ? 'broke off its answer'
          : 'sent an answer that cannot be read';
      throw new JiyaoError('remote-failed', `The model server at ${base.host} ${how}.`, { cause: error });
    } finally {
      clearTimeout(watchdog);
    }
  }

  return {
    name: model || base.host,
    languages: null,
    remoteHost: base.host,
    contextTokens: CONTEXT_TOKENS,
    // The API has no tokenizer. Three bytes a token is more than common tokenizers give for English or Chinese.
    countTokens: async (text) => Math.ceil(Buffer.byteLength(text) / 3),
    generate: async (generation) => {
      const { text, complete: isWhole } = await complete(
        generation,
        generation.field ? [boundTo(generation.field)] : [],
      );
      return { text, complete: isWhole };
    },
    weigh: async ({ options, ...choice }) => {
      if (!hasProbabilities) return null;
      const { likeliest } = await complete({ ...choice, maxTokens: 1 }, [
        { logprobs: true, top_logprobs: 20 },
      ]);
      hasProbabilities = Boolean(likeliest?.length);
      return optionOdds(
        (likeliest ?? []).map(({ token, logprob }) => [token, Math.exp(logprob ?? -Infinity)]),
        options,
      );
    },
  };
}
