import type { AsyncEntry } from '@napi-rs/keyring';
import { JiyaoError, toProblem } from '../../shared/errors.ts';

/** One key for each server, so that a changed address never receives another server's key. */
async function entryFor(url: string): Promise<AsyncEntry> {
  const { AsyncEntry } = await import('@napi-rs/keyring');
  // Linux's other store, the kernel keyring, forgets at logout.
  return new AsyncEntry('Jiyao', new URL(url).origin, { linux: { store: 'secret-service' } });
}

/** From `JIYAO_API_KEY`, or the system's secret store. A computer without one has no key. */
export async function readKey(url: string): Promise<string | null> {
  return (
    process.env.JIYAO_API_KEY ||
    (await entryFor(url)
      .then((entry) => entry.getPassword())
      .catch(() => null)) ||
    null
  );
}

/** An empty key removes the stored one. */
export async function storeKey(url: string, key: string): Promise<void> {
  try {
    const entry = await entryFor(url);
    await (key ? entry.setPassword(key) : entry.deleteCredential());
  } catch (error) {
    const cause = toProblem(error).message.split('\n')[0];
    throw new JiyaoError(
      'no-secret-store',
      `Cannot reach the system's secret store (${cause}). Unlock it, or set JIYAO_API_KEY.`,
    );
  }
}
