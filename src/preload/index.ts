import { contextBridge, ipcRenderer } from 'electron';
import type { Transport } from '../shared/contract.ts';
import { COMMAND_CHANNEL, EVENT_CHANNEL } from '../shared/ipc-channels.ts';

const listeners = new Set<{ name: string; listener: (payload: never) => void }>();

ipcRenderer.on(EVENT_CHANNEL, (_event, name: string, payload: unknown) => {
  for (const entry of listeners) if (entry.name === name) entry.listener(payload as never);
});

const transport: Transport = {
  send: (name, input) => ipcRenderer.invoke(COMMAND_CHANNEL, name, input),
  listen: (name, listener) => {
    const entry = { name, listener };
    listeners.add(entry);
    return () => void listeners.delete(entry);
  },
};

contextBridge.exposeInMainWorld('jiyao', transport);
