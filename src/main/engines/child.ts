import { fork } from 'node:child_process';
import { extname } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Request } from './protocol.ts';

interface ChildListeners {
  onMessage(message: unknown): void;
  /** Called once. `detail` says how the process ended. */
  onExit(detail: string): void;
}

export interface Child {
  send(request: Request): void;
  kill(): void;
}

/** `fork` on the command line and in tests, `utilityProcess` in Electron. */
export type SpawnChild = (entryFile: string, listeners: ChildListeners) => Child;

/** Entries lie beside this file: as TypeScript in the source, as JavaScript once built. */
export function workerEntry(name: string): string {
  return fileURLToPath(new URL(`./${name}-worker${extname(import.meta.url)}`, import.meta.url));
}

/** The calls that carry nothing of a meeting. */
const IMPERSONAL = ['describe', 'install'];

export const forkChild: SpawnChild = (entryFile, { onMessage, onExit }) => {
  const child = fork(entryFile, {
    serialization: 'advanced',
    execArgv: [],
    stdio: ['ignore', 'ignore', process.env.JIYAO_DEBUG ? 'pipe' : 'ignore', 'ipc'],
  });
  // Native libraries may print what they work on, so a process is heard only until it is given any of it.
  let isHeard = true;
  child.stderr?.on('data', (text: Buffer) => isHeard && process.stderr.write(text));
  child.on('message', onMessage);
  child.once('close', (code, signal) => onExit(signal ?? `exit code ${code}`));
  // A failed spawn or send is followed by 'close', which reports it.
  child.on('error', () => child.kill('SIGKILL'));
  return {
    send(request) {
      isHeard &&= request.type === 'cancel' || IMPERSONAL.includes(request.method);
      child.send(request);
    },
    kill: () => void child.kill('SIGKILL'),
  };
};
