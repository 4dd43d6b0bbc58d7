import { existsSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import tls from 'node:tls';
import { EnvHttpProxyAgent, fetch, type Response } from 'undici';
import { z } from 'zod';
import { JiyaoError } from '../../shared/errors.ts';

const REFUSALS = [401, 403, 404, 410, 451];
const DEFAULT_TIMEOUT_SECONDS = 30;
const MAX_PAGES = 20;
const MAX_WAITS = 2;
/** The hub counts requests in windows of five minutes. */
const MAX_WAIT_SECONDS = 300;

const Listing = z.array(
  z.object({
    type: z.string(),
    path: z.string(),
    size: z.int().nonnegative().default(0),
    oid: z.string(),
    lfs: z.object({ oid: z.string() }).optional(),
  }),
);
const Card = z.object({ cardData: z.object({ language: z.union([z.string(), z.array(z.string())]) }) });

export interface HubFile {
  repository: string;
  path: string;
  size: number;
  /** Large files carry a SHA-256; small ones, the id of their Git blob. */
  hash: { kind: 'sha256' | 'blob'; hex: string };
}

/** The hub says when its rate limit ends as `RateLimit: "api";r=0;t=55`, and mirrors in `Retry-After`. */
function secondsToWait({ headers }: Response): number {
  const said = /\bt=(\d+)/.exec(headers.get('ratelimit') ?? '')?.[1] ?? headers.get('retry-after');
  return Math.min(Number(said) || 1, MAX_WAIT_SECONDS);
}

/** Company proxies have a certificate of their own, in the system's store or in a file that Electron may ignore. */
function trust(): { connect: { ca: string[] }; requestTls: { ca: string[] } } {
  const file = process.env.NODE_EXTRA_CA_CERTS;
  const extra = file && existsSync(file) ? [readFileSync(file, 'utf8')] : [];
  const ca = [...tls.rootCertificates, ...(tls.getCACertificates?.('system') ?? []), ...extra];
  return { connect: { ca }, requestTls: { ca } };
}

/** The Hugging Face hub, or the mirror that HF_ENDPOINT or the settings name. */
export class Hub {
  readonly #endpoint: string;
  readonly #token: string | undefined;
  readonly #dispatcher: EnvHttpProxyAgent;
  readonly #signal: AbortSignal;

  constructor(mirror: string, signal: AbortSignal) {
    const { HF_ENDPOINT, HF_TOKEN } = process.env;
    this.#endpoint = (HF_ENDPOINT || mirror || 'https://huggingface.co').replace(/\/+$/, '');
    // The token was set for other tools too, and not with this setting in mind.
    this.#token = HF_ENDPOINT || !mirror ? HF_TOKEN : undefined;
    const timeout = (Number(process.env.HF_HUB_DOWNLOAD_TIMEOUT) || DEFAULT_TIMEOUT_SECONDS) * 1000;
    this.#dispatcher = new EnvHttpProxyAgent({
      headersTimeout: timeout,
      bodyTimeout: timeout,
      ...trust(),
    });
    this.#signal = signal;
  }

  /** The files of one folder of a repository. */
  async list(repository: string, folder: string): Promise<HubFile[]> {
    const entries: z.infer<typeof Listing> = [];
    const address = posix.join('api/models', repository, 'tree/main', folder);
    for (let query: string | undefined = '', page = 0; query !== undefined && page < MAX_PAGES; page++) {
      const response = await this.#get(repository, address + query);
      const listing = Listing.safeParse(await response.json().catch(() => null));
      if (!listing.success) throw this.unreachable('its answer is not a list of files');
      entries.push(...listing.data);
      // Only the query is taken, as a mirror's link may lead to the hub itself.
      query = /<[^?>]*(\?[^>]*)>;\s*rel="next"/.exec(response.headers.get('link') ?? '')?.[1];
    }
    return entries
      .filter(({ type }) => type === 'file')
      .map(({ path, size, oid, lfs }) => ({
        repository,
        path,
        size,
        hash: lfs ? { kind: 'sha256', hex: lfs.oid } : { kind: 'blob', hex: oid },
      }));
  }

  /** The languages that the model's card lists, if it can be read. */
  async languages(repository: string): Promise<string[] | null> {
    const card = await this.#get(repository, `api/models/${repository}`)
      .then((response) => response.json())
      .catch(() => null);
    const language = Card.safeParse(card).data?.cardData.language;
    return language ? [language].flat() : null;
  }

  open({ repository, path }: HubFile, offset: number): Promise<Response> {
    const location = `${repository}/resolve/main/${path.split('/').map(encodeURIComponent).join('/')}`;
    return this.#get(repository, location, { range: `bytes=${offset}-` });
  }

  unreachable(reason: string): JiyaoError {
    // The address may hold a password.
    const host = URL.canParse(this.#endpoint) ? new URL(this.#endpoint).host : 'HF_ENDPOINT';
    return new JiyaoError(
      'hub-unreachable',
      `Cannot download from ${host}: ${reason}. Check the network, or set a mirror (the hubMirror setting, or HF_ENDPOINT).`,
    );
  }

  async #get(repository: string, path: string, headers = {}, waits = MAX_WAITS): Promise<Response> {
    const token = this.#token;
    // fetch drops the token when a redirect leads to another host.
    const response = await fetch(`${this.#endpoint}/${path}`, {
      headers: { ...headers, ...(token && { authorization: `Bearer ${token}` }) },
      dispatcher: this.#dispatcher,
      signal: this.#signal,
    }).catch((error: Error & { cause?: NodeJS.ErrnoException }) => {
      this.#signal.throwIfAborted();
      throw this.unreachable(error.cause?.code ?? error.cause?.message ?? 'the request is not valid');
    });
    if (response.ok) return response;
    await response.body?.cancel();
    if (response.status === 429 && waits > 0) {
      await sleep(secondsToWait(response) * 1000, undefined, { signal: this.#signal });
      return this.#get(repository, path, headers, waits - 1);
    }
    if (!REFUSALS.includes(response.status)) throw this.unreachable(`it answered ${response.status}`);
    throw new JiyaoError('hub-refused', `The hub refused ${repository} (${response.status}).`);
  }
}
