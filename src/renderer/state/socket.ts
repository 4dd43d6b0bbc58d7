import { stringify } from 'devalue';
import { create } from 'zustand';
import type { Reply, Transport } from '../../shared/contract.ts';

type Message = { id: number; reply: string } | { event: string; payload: unknown };

const LOST = JSON.stringify({
  ok: false,
  code: 'disconnected',
  message: 'Jiyao is no longer running.',
} satisfies Reply<never>);

export const useConnected = create(() => true);

/** The transport of the browser host. */
export function openSocket(): Transport {
  const socket = new WebSocket(new URL('socket', location.href).href.replace(/^http/, 'ws'));
  const settled = new Promise((resolve) => (socket.onopen = socket.onerror = resolve));
  const waiting = new Map<number, (reply: string) => void>();
  const events = new EventTarget();
  let lastId = 0;

  socket.onmessage = ({ data }: MessageEvent<string>) => {
    const message = JSON.parse(data) as Message;
    if ('event' in message)
      return events.dispatchEvent(new CustomEvent(message.event, { detail: message.payload }));
    waiting.get(message.id)?.(message.reply);
    waiting.delete(message.id);
  };
  socket.onclose = () => {
    useConnected.setState(false);
    for (const resolve of waiting.values()) resolve(LOST);
  };

  return {
    send: async (name, input) => {
      if (socket.readyState === WebSocket.CONNECTING) await settled;
      if (socket.readyState !== WebSocket.OPEN) return LOST;
      socket.send(stringify({ id: ++lastId, name, input }));
      return new Promise((resolve) => waiting.set(lastId, resolve));
    },
    listen: (name, listener) => {
      const onEvent = (event: Event): void => listener((event as CustomEvent).detail);
      events.addEventListener(name, onEvent);
      return () => events.removeEventListener(name, onEvent);
    },
  };
}
