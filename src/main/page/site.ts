import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import mime from 'mime';
import { MeetingId } from '../../shared/meeting.ts';
import type { Assistant } from '../assistant.ts';
import { PACKAGE_ROOT } from '../paths.ts';

const PAGE_FOLDER = join(PACKAGE_ROOT, 'out', 'renderer');

const POLICY = [
  "default-src 'none'",
  ...['script', 'style', 'font', 'img', 'media', 'connect'].map((kind) => `${kind}-src 'self'`),
  ...['base-uri', 'form-action', 'frame-ancestors'].map((directive) => `${directive} 'none'`),
].join('; ');

const HEADERS = {
  'Content-Security-Policy': POLICY,
  'Cross-Origin-Resource-Policy': 'same-origin',
  'Referrer-Policy': 'no-referrer',
  'X-Content-Type-Options': 'nosniff',
  'Cache-Control': 'no-store',
};

async function find(assistant: Assistant, path: string, range: string | null): Promise<Response> {
  const [, audioOf] = /^audio\/(.+)$/.exec(path) ?? [];
  if (audioOf) return assistant.playback(MeetingId.parse(audioOf), range);
  const file = /^assets\/\w[\w.-]*$/.test(path) ? path : 'index.html';
  if (path !== file && path !== '') return new Response(null, { status: 404 });
  return new Response(await readFile(join(PAGE_FOLDER, file)), {
    headers: { 'Content-Type': mime.getType(file) ?? 'application/octet-stream' },
  });
}

/** All that a page can load: itself, its assets and a meeting's audio. `path` has no leading slash. */
export async function respond(assistant: Assistant, path: string, range: string | null): Promise<Response> {
  const response = await find(assistant, path, range).catch(() => new Response(null, { status: 404 }));
  for (const [name, value] of Object.entries(HEADERS)) response.headers.set(name, value);
  return response;
}
