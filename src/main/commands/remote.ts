import type { Handlers } from '../../shared/contract.ts';
import type { Assistant } from '../assistant.ts';
import { readKey, storeKey } from '../engines/remote-key.ts';
import { listRemoteModels, serverUrl } from '../engines/remote-server.ts';

export function remoteCommands({
  settings,
}: Assistant): Handlers<'remote.hasKey' | 'remote.setKey' | 'remote.models'> {
  const address = (): string => settings.get().remoteModel.url;
  return {
    'remote.hasKey': async () => (await readKey(address())) !== null,
    'remote.setKey': ({ key }) => storeKey(serverUrl(address()).href, key.trim()),
    'remote.models': () => listRemoteModels(address()),
  };
}
