import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';

export const filesIn = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name));

/** The files under `folder` whose bytes hold one of the words, in UTF-8 or UTF-16, as given or in lower case. */
export function filesHolding(folder, ...words) {
  const needles = words
    .flatMap((word) => [word, word.toLowerCase()])
    .flatMap((word) => [Buffer.from(word), Buffer.from(word, 'utf16le')]);
  const holds = (bytes) => needles.some((needle) => bytes.includes(needle));
  return filesIn(folder)
    .filter((file) => holds(readFileSync(file)))
    .map((file) => relative(folder, file))
    .sort();
}

/** strace's options for following every process to its sockets. */
export const NETWORK_TRACE = ['-f', '--seccomp-bpf', '-e', 'trace=connect,sendto,sendmsg,sendmmsg'];

/** The calls in such a trace that name an Internet address, which a name look-up does too. */
export const networkCalls = (trace) => trace.split('\n').filter((line) => /sa_family=AF_INET/.test(line));
