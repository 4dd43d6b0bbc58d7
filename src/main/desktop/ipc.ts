import { ipcMain, type WebContents } from 'electron';
import type { Handlers, HostCommandName } from '../../shared/contract.ts';
import { COMMAND_CHANNEL, EVENT_CHANNEL } from '../../shared/ipc-channels.ts';
import { encodeReply } from '../commands/dispatch.ts';
import type { ConnectPage, PageConnection } from '../page/gateway.ts';
import { isOurPage } from './boundary.ts';

const REFUSAL = encodeReply({ ok: false, code: 'bad-sender', message: 'Only Jiyao’s own page may ask.' });

/** Carries the contract over Electron's IPC. A window gets events from its first command on. */
export function serveIpc(connect: ConnectPage, hostHandlers: Handlers<HostCommandName>): void {
  const pages = new WeakMap<WebContents, PageConnection>();

  function open(contents: WebContents): PageConnection {
    const page = connect(hostHandlers, (name, payload) => {
      if (!contents.isDestroyed() && !contents.isCrashed()) contents.send(EVENT_CHANNEL, name, payload);
    });
    pages.set(contents, page);
    contents.once('destroyed', () => page.close());
    return page;
  }

  ipcMain.handle(COMMAND_CHANNEL, ({ sender, senderFrame }, name: unknown, input: unknown) =>
    isOurPage(senderFrame) ? (pages.get(sender) ?? open(sender)).dispatch(name, input) : REFUSAL,
  );
}
