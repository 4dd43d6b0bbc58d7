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
  const code = status === 400 || status === 422 ? 'remote-refused' : 'remote-failed';
  return new JiyaoError(code, `The model server answered ${status}${detail ? `: ${detail}` : '.'}`);
}

/** A successful response, or a `JiyaoError`. With a body it is a POST. */
export async function request(
  base: URL,
  path: string,
  signal: AbortSignal,
  body?: object,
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
  if (!response.ok) throw refusal(response.status, await response.text());
  return response;
}

export async function listRemoteModels(address: string): Promise<string[]> {
  const base = serverUrl(address);
  const response = await request(base, 'models', AbortSignal.timeout(LIST_LIMIT_MS));
  const list = ModelList.safeParse(await response.json().catch(() => null));
  if (!list.success)
    throw new JiyaoError('remote-failed', `${base.href} is not an OpenAI-compatible server.`);
  return (list.data.data ?? []).map(({ id }) => id);
}
