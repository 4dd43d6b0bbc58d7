import { randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { pipeline } from 'node:stream/promises';
import { WebSocketServer } from 'ws';
import { JiyaoError } from '../../shared/errors.ts';
import { MAX_MESSAGE_BYTES } from '../../shared/limits.ts';
import type { Assistant } from '../assistant.ts';
import { respond } from '../page/site.ts';
import { socketHandler } from './socket.ts';

const LOOPBACK = '127.0.0.1';
/** Past this the socket is closed unread. Below it, a command that is too large gets an answer. */
const LARGEST_FRAME_BYTES = 4 * MAX_MESSAGE_BYTES;

interface WebHost {
  /** Holds the token: whoever has it can read the library. */
  url: string;
  close(): void;
}

/** Serves the interface on loopback. The token is in the path, since a cookie would go to every port. */
export async function startWebHost(assistant: Assistant, port: number, version: string): Promise<WebHost> {
  const prefix = Buffer.from(`/${randomBytes(24).toString('base64url')}/`);
  const sockets = new WebSocketServer({ noServer: true, maxPayload: LARGEST_FRAME_BYTES });
  const server = createServer().listen(port, LOOPBACK);
  await once(server, 'listening').catch((cause: NodeJS.ErrnoException) => {
    throw new JiyaoError('port-refused', `Cannot listen on port ${port} (${cause.code}). Try another.`);
  });
  const bound = (server.address() as AddressInfo).port;
  const hosts = [LOOPBACK, 'localhost'].map((name) => new URL(`http://${name}:${bound}`).host);

  /** The path after the token, or null when the request is not from our own page. */
  function admit({ url = '', headers: { host = '', origin } }: IncomingMessage): string | null {
    if (!hosts.includes(host) || (origin !== undefined && origin !== `http://${host}`)) return null;
    const given = Buffer.from(url).subarray(0, prefix.length);
    if (given.length !== prefix.length || !timingSafeEqual(given, prefix)) return null;
    return url.slice(prefix.length).split('?')[0]!;
  }

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const path = admit(request);
    if (path === null) return void response.writeHead(403).end('Open the address that jiyao printed.\n');
    if (request.method !== 'GET') return void response.writeHead(405, { Allow: 'GET' }).end();
    const { status, headers, body } = await respond(assistant, path, request.headers.range ?? null);
    await pipeline(body ?? [], response.writeHead(status, Object.fromEntries(headers)));
  }

  const serveSocket = socketHandler(assistant, version);
  // A player drops its request whenever it seeks.
  server.on('request', (request, response) => void answer(request, response).catch(() => response.destroy()));
  server.on('upgrade', (request, socket, head) => {
    socket.on('error', () => socket.destroy());
    if (request.headers.origin && admit(request) === 'socket') {
      sockets.handleUpgrade(request, socket, head, serveSocket);
    } else {
      socket.end('HTTP/1.1 403 Forbidden\r\nConnection: close\r\n\r\n');
    }
  });

  return {
    url: `http://${LOOPBACK}:${bound}${prefix.toString()}`,
    close: () => {
      for (const socket of sockets.clients) socket.terminate();
      server.close().closeAllConnections();
    },
  };
}
