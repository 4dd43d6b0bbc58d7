import {
  events,
  type CoreCommandName,
  type EventName,
  type Handlers,
  type HostCommandName,
} from '../../shared/contract.ts';
import { JiyaoError } from '../../shared/errors.ts';
import type { Assistant } from '../assistant.ts';
import { createDispatch, type Dispatch } from '../commands/dispatch.ts';
import { removeAbandonedUploads, uploadsOf } from './uploads.ts';

export interface PageConnection {
  dispatch: Dispatch;
  /** Ends the events. True when this page was the one that captures audio. */
  close(): boolean;
}

export type ConnectPage = (
  hostHandlers: Partial<Handlers<HostCommandName>>,
  sendEvent: (name: EventName, payload: unknown) => void,
) => PageConnection;

/** Joins pages to the core, whatever carries their messages, and lets only one of them send audio. */
export function createGateway(assistant: Assistant, core: Handlers<CoreCommandName>): ConnectPage {
  let capturing: symbol | undefined;

  return (hostHandlers, sendEvent) => {
    const page = Symbol();
    const uploads = uploadsOf(assistant);
    assistant.housekeeper.attempt(() => removeAbandonedUploads(assistant));
    const unsubscribes = (Object.keys(events) as EventName[]).map((name) => {
      const forward = (payload: unknown): void => sendEvent(name, payload);
      assistant.events.on(name, forward);
      return () => assistant.events.off(name, forward);
    });

    const dispatch = createDispatch(
      {
        ...core,
        ...hostHandlers,
        ...uploads.commands,
        'files.export': async ({ meetingId, ...options }) => {
          const { fileName, content } = await assistant.exportMeeting(meetingId, options);
          return { fileName, base64: Buffer.from(content).toString('base64') };
        },
        'capture.claim': () => {
          if (!capturing || assistant.recorder.status().state === 'idle') capturing = page;
          return capturing === page;
        },
        'recording.audio': (audio) => {
          if (capturing !== page) throw new JiyaoError('other-page', 'Another window is recording.');
          return core['recording.audio'](audio);
        },
      },
      () => assistant.upkeep.noteDamage(),
    );

    return {
      dispatch,
      close: () => {
        for (const unsubscribe of unsubscribes) unsubscribe();
        uploads.discard();
        if (capturing !== page) return false;
        capturing = undefined;
        return true;
      },
    };
  };
}
