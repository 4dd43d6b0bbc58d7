import { createHash, type Hash } from 'node:crypto';
import { createReadStream, statSync } from 'node:fs';
import { open, rm } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { JiyaoError } from '../../shared/errors.ts';
import type { Hub, HubFile } from './hub.ts';

const MAX_FRUITLESS_TRIES = 3;
const RETRY_MS = 300;

export const bytesAt = (path: string): number => statSync(path, { throwIfNoEntry: false })?.size ?? 0;

interface Transfer {
  hub: Hub;
  file: HubFile;
  target: string;
  signal: AbortSignal;
  onBytes(done: number): void;
}

/** Appends what is missing. A broken connection ends it quietly: the file's length tells. */
async function fetchRest({ hub, file, target, onBytes }: Transfer): Promise<void> {
  const response = await hub.open(file, bytesAt(target));
  const resumed = response.status === 206;
  let done = resumed ? bytesAt(target) : 0;
  const reader = response.body?.getReader();
  const output = await open(target, resumed ? 'a' : 'w');
  try {
    while (done < file.size) {
      const chunk: Uint8Array | undefined = (await reader?.read().catch(() => undefined))?.value;
      if (!chunk) break;
      await output.appendFile(chunk);
      onBytes((done += chunk.length));
    }
  } finally {
    await reader?.cancel().catch(() => {});
    await output.close();
  }
}

async function fetchAll(transfer: Transfer): Promise<void> {
  const { hub, file, target, signal, onBytes } = transfer;
  let [furthest, fruitless] = [bytesAt(target), 0];
  while (bytesAt(target) < file.size) {
    onBytes(bytesAt(target));
    let failure = hub.unreachable('the connection keeps breaking');
    await fetchRest(transfer).catch((error: unknown) => {
      if (!(error instanceof JiyaoError && error.code === 'hub-unreachable')) throw error;
      failure = error;
    });
    fruitless = bytesAt(target) > furthest ? 0 : fruitless + 1;
    furthest = Math.max(furthest, bytesAt(target));
    if (fruitless >= MAX_FRUITLESS_TRIES) throw failure;
    await sleep(RETRY_MS * fruitless ** 2, undefined, { signal });
  }
}

async function isIntact({ file, target, signal, onBytes }: Transfer): Promise<boolean> {
  const hash: Hash =
    file.hash.kind === 'sha256' ? createHash('sha256') : createHash('sha1').update(`blob ${file.size}\0`);
  for await (const chunk of createReadStream(target, { signal, highWaterMark: 1 << 20, flags: 'a+' })) {
    hash.update(chunk);
    onBytes(file.size);
  }
  return hash.digest('hex') === file.hash.hex;
}

/** Completes `target` from where an earlier try stopped, and checks it against the hub's hash. */
export async function download(transfer: Transfer): Promise<void> {
  const resumed = bytesAt(transfer.target) > 0;
  await fetchAll(transfer);
  if (await isIntact(transfer)) return;
  await rm(transfer.target);
  // The part from before may belong to an older version of the file.
  if (resumed) return download(transfer);
  const { repository, path } = transfer.file;
  throw new JiyaoError(
    'download-damaged',
    `${repository}/${path} arrived damaged: its hash is not the hub's. Try again, or use another mirror.`,
  );
}
