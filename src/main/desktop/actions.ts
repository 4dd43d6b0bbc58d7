import { clipboard } from 'electron';
import type { CoreCommandName, Handlers } from '../../shared/contract.ts';
import { toProblem } from '../../shared/errors.ts';
import type { Assistant } from '../assistant.ts';
import type { Windows } from './windows.ts';

/** What the tray, the menu, the shortcuts and a second launch can ask for. */
export interface Actions {
  showWindow(): void;
  showMeeting(meetingId: string): void;
  showSettings(): void;
  toggleRecording(): void;
  summarizeClipboard(): void;
}

export function createActions(
  { events, recorder }: Assistant,
  core: Handlers<CoreCommandName>,
  windows: Windows,
): Actions {
  /** No page asked for these, so a failure has to bring one up. */
  const reporting = (action: () => Promise<unknown>) => (): void =>
    void action().catch((error: unknown) => {
      windows.showMain();
      events.emit('notice', { level: 'error', ...toProblem(error) });
    });

  return {
    showWindow: () => windows.showMain(),
    showMeeting: (meetingId) => {
      events.emit('host.showMeeting', { meetingId });
      windows.showMain();
    },
    showSettings: () => {
      events.emit('host.showSettings', {});
      windows.showMain();
    },
    toggleRecording: reporting(async () => {
      const { state } = recorder.status();
      if (state === 'recording' || state === 'paused') await core['recording.stop']({});
      else events.emit('host.showMeeting', await core['recording.start']({}));
    }),
    summarizeClipboard: reporting(async () => {
      const text = await clipboard.readText();
      windows.showSummary();
      await core['summary.start']({ text });
    }),
  };
}
