import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { JiyaoError, toProblem } from '../../shared/errors.ts';
import { readKey } from './remote-key.ts';

/** OpenAI, llama.cpp and Ollama nest the message; vLLM has also sent it bare. */
export const ServerError = z.union([
  z.object({ error: z.object({ message: z.string() }) }).transform(({ error }) => error.message),
  z.object({ error: z.string() }).transform(({ error }) => error),
  z.object({ message: z.string() }).transform(({ message }) => message),
]);

const ModelList = z.object({ data: z.array(z.object({ id: z.string() })).nullable() });

const LIST_LIMIT_MS = 10_000;
/** Too many requests, or a model that is still loading. */
const BUSY = [429, 503];
const BUSY_TRIES = 3;
const LONGEST_WAIT_MS = 20_000;

/** The API's base. A bare host means its `/v1`. */
export function serverUrl(address: string): URL {
  const url = URL.canParse(address.trim()) ? new URL(address.trim()) : null;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
    throw new JiyaoError(
      'bad-remote-url',
      'The model server needs an address like http://localhost:11434/v1, with no password in it.',
    );
  }
  url.pathname = `${url.pathname.replace(/(?:\/chat\/completions)?\/*$/, '') || '/v1'}/`;
  return url;
}

function refusal(status: number, body: string): JiyaoError {
  if (status === 401 || status === 403)
    return new JiyaoError('remote-key', 'The model server refused the API key.');
  let detail: string | undefined;
  try {
    detail = ServerError.parse(JSON.parse(body)).split('\n')[0]!.slice(0, 200);
  } catch {
    // A proxy's error page says nothing that the status does not.
  }
  const code = BUSY.includes(status)
    ? 'remote-busy'
    : status === 400 || status === 422
      ? 'remote-refused'
      : 'remote-failed';
  return new JiyaoError(code, `The model server answered ${status}${detail ? `: ${detail}` : '.'}`);
}

/** `Retry-After` holds seconds or a date. */
function waitFor({ headers }: Response, tries: number): number {
  const after = headers.get('retry-after') ?? String(tries);
  return Math.max(
    Number.isNaN(Number(after)) ? Date.parse(after) - Date.now() || 0 : Number(after) * 1000,
    0,
  );
}

/** A successful response, or a `JiyaoError`. With a body it is a POST. */
export async function request(
  base: URL,
  path: string,
  signal: AbortSignal,
  body?: object,
  tries = 1,
): Promise<Response> {
  const key = await readKey(base.href);
  const response = await fetch(new URL(path, base), {
    headers: { 'content-type': 'application/json', ...(key && { authorization: `Bearer ${key}` }) },
    ...(body && { method: 'POST', body: JSON.stringify(body) }),
    // Text goes to the host that the app shows, and to no other.
    redirect: 'error',
    signal,
  }).catch((error: Error) => {
    if (error.name === 'AbortError') throw error;
    throw new JiyaoError(
      'remote-unreachable',
      `Cannot reach the model server at ${base.host}: ${toProblem(error.cause ?? error).message || 'no connection'}.`,
    );
  });
  if (response.ok) return response;
  const [failure, waitMs] = [refusal(response.status, await response.text()), waitFor(response, tries)];
  if (failure.code !== 'remote-busy' || tries === BUSY_TRIES || waitMs > LONGEST_WAIT_MS) throw failure;
  await sleep(waitMs, undefined, { signal });
  return request(base, path, signal, body, tries + 1);
}

export async function listRemoteModels(address: string): Promise<string[]> {
  const base = serverUrl(address);
  const response = await request(base, 'models', AbortSignal.timeout(LIST_LIMIT_MS));
  const list = ModelList.safeParse(await response.json().catch(() => null));
  if (!list.success)
    throw new JiyaoError('remote-failed', `${base.href} is not an OpenAI-compatible server.`);
  return (list.data.data ?? []).map(({ id }) => id);
}
