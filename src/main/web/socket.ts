import { parse } from 'devalue';
import type { WebSocket } from 'ws';
import { z } from 'zod';
import type { HostInfo } from '../../shared/contract.ts';
import type { Assistant } from '../assistant.ts';
import { createCommands } from '../commands/index.ts';
import { createGateway } from '../page/gateway.ts';

const Call = z.object({ id: z.number(), name: z.unknown(), input: z.unknown() });
const INVALID_DATA = 1007;

/** Carries the contract over a WebSocket. Calls come in devalue's JSON, which keeps typed arrays. */
export function socketHandler(assistant: Assistant, version: string): (socket: WebSocket) => void {
  const core = createCommands(assistant);
  const connect = createGateway(assistant, core);
  const info: HostInfo = { kind: 'browser', platform: process.platform, version, shortcuts: null };

  return (socket) => {
    const page = connect({ 'host.info': () => info }, (event, payload) =>
      socket.send(JSON.stringify({ event, payload })),
    );

    async function answer(message: string): Promise<void> {
      const { id, name, input } = Call.parse(parse(message));
      socket.send(JSON.stringify({ id, reply: await page.dispatch(name, input) }));
    }

    socket.on(
      'message',
      (data: Buffer) => void answer(data.toString()).catch(() => socket.close(INVALID_DATA)),
    );
    socket.on('error', () => socket.terminate());
    socket.on('close', () => {
      // With its tab gone nothing is captured, and the recording must not claim otherwise.
      if (page.close()) assistant.recorder.interrupt();
    });
  };
}
