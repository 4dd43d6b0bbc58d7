import { app, protocol, session, type WebFrameMain } from 'electron';
import type { Assistant } from '../assistant.ts';
import { respond } from '../page/site.ts';

const SCHEME = 'jiyao';
export const PAGE_URL = `${SCHEME}://app/`;

const GRANTED = ['media', 'display-capture', 'clipboard-sanitized-write'];

const isOurs = (url: string | undefined): boolean => `${url}/`.startsWith(PAGE_URL);

export const isOurPage = (frame: WebFrameMain | null): frame is WebFrameMain =>
  frame !== null && frame.parent === null && isOurs(frame.url);

/** Must run before `ready`. */
export function registerScheme(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: SCHEME, privileges: { standard: true, secure: true, stream: true, codeCache: true } },
  ]);
  // Chromium fetches a dictionary from Google for each language of a session, even with its spell checker off.
  // macOS ignores this, and checks spelling itself.
  app.on('session-created', (created) => created.setSpellCheckerLanguages([]));
}

/** Pages load only our own files, go nowhere else, and get only what recording and copying need. */
export function enforceBoundary(assistant: Assistant): void {
  protocol.handle(SCHEME, ({ url, headers }) =>
    respond(assistant, new URL(url).pathname.slice(1), headers.get('range')),
  );

  app.on('web-contents-created', (_event, contents) => {
    // A page may reload itself, and go nowhere else.
    contents.on('will-navigate', (event) => event.url === contents.getURL() || event.preventDefault());
    contents.setWindowOpenHandler(() => ({ action: 'deny' }));
  });

  const { defaultSession } = session;
  defaultSession.setPermissionCheckHandler(
    (_contents, permission, origin) => GRANTED.includes(permission) && isOurs(origin),
  );
  defaultSession.setPermissionRequestHandler((_contents, permission, answer, details) => {
    const wantsCamera =
      permission === 'media' && 'mediaTypes' in details && details.mediaTypes?.includes('video');
    answer(GRANTED.includes(permission) && isOurs(details.requestingUrl) && !wantsCamera);
  });
  // A video source is required. Our own frame avoids the screen-recording prompt that a real screen brings.
  defaultSession.setDisplayMediaRequestHandler(({ frame }, answer) =>
    answer(isOurPage(frame) ? { video: frame, audio: 'loopback' } : null),
  );
}
