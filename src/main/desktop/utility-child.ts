import { basename } from 'node:path';
import { utilityProcess } from 'electron';
import type { SpawnChild } from '../engines/child.ts';

export const spawnUtility: SpawnChild = (entryFile, { onMessage, onExit }) => {
  const child = utilityProcess.fork(entryFile, [], {
    serviceName: `Jiyao ${basename(entryFile, '.js')}`,
    // Native libraries chatter, and may print meeting text.
    stdio: 'ignore',
  });
  child.on('message', onMessage);
  // A fatal error comes before `exit`, and with no listener it would be thrown in this process.
  child.on('error', () => {});
  child.once('exit', (code) => onExit(`exit code ${code}`));
  return {
    send: (request) => child.postMessage(request),
    // There is nothing to kill until the process has spawned.
    kill: () => void (child.kill() || child.once('spawn', () => child.kill())),
  };
};
