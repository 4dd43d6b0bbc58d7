import { existsSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { rootCertificates } from 'node:tls';
import { EnvHttpProxyAgent, fetch, type Response } from 'undici';
import { z } from 'zod';
import { JiyaoError } from '../../shared/errors.ts';

const REFUSALS = [401, 403, 404, 410, 451];
const DEFAULT_TIMEOUT_SECONDS = 30;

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

/** Company proxies need a certificate of their own, and Electron does not always read this variable itself. */
function extraTrust(): { connect?: { ca: string[] }; requestTls?: { ca: string[] } } {
  const file = process.env.NODE_EXTRA_CA_CERTS;
  if (!process.versions.electron || !file || !existsSync(file)) return {};
  const trust = { ca: [...rootCertificates, readFileSync(file, 'utf8')] };
  return { connect: trust, requestTls: trust };
}

/** The Hugging Face hub, or the mirror that HF_ENDPOINT names. */
export class Hub {
  readonly #endpoint = (process.env.HF_ENDPOINT || 'https://huggingface.co').replace(/\/+$/, '');
  readonly #dispatcher: EnvHttpProxyAgent;
  readonly #signal: AbortSignal;

  constructor(signal: AbortSignal) {
    const timeout = (Number(process.env.HF_HUB_DOWNLOAD_TIMEOUT) || DEFAULT_TIMEOUT_SECONDS) * 1000;
    this.#dispatcher = new EnvHttpProxyAgent({
      headersTimeout: timeout,
      bodyTimeout: timeout,
      ...extraTrust(),
    });
    this.#signal = signal;
  }

  /** The files of one folder of a repository. */
  async list(repository: string, folder: string): Promise<HubFile[]> {
    const response = await this.#get(repository, posix.join('api/models', repository, 'tree/main', folder));
    const listing = Listing.safeParse(await response.json().catch(() => null));
    if (!listing.success) throw this.unreachable('its answer is not a list of files');
    return listing.data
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
      `Cannot download from ${host}: ${reason}. Check the network, or set HF_ENDPOINT to a mirror.`,
    );
  }

  async #get(repository: string, path: string, headers = {}): Promise<Response> {
    const token = process.env.HF_TOKEN;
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
    if (!REFUSALS.includes(response.status)) throw this.unreachable(`it answered ${response.status}`);
    throw new JiyaoError('hub-refused', `The hub refused ${repository} (${response.status}).`);
  }
}
