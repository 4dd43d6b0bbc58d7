import { clipboard } from 'electron';
import { isLive } from '../../shared/activity.ts';
import type { CoreCommandName, Handlers } from '../../shared/contract.ts';
import { toProblem } from '../../shared/errors.ts';
import type { LaunchAction } from '../../shared/launch-action.ts';
import type { Assistant } from '../assistant.ts';
import type { Windows } from './windows.ts';

/** What the tray, the menu, the shortcuts and a second launch can ask for. */
export interface Actions extends Record<LaunchAction, () => void> {
  showWindow(): void;
  showMeeting(meetingId: string): void;
  showSettings(): void;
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
  const isRunning = (): boolean => isLive(recorder.status());
  const whileLive = (action: () => unknown): (() => void) => reporting(async () => isRunning() && action());
  const start = async (): Promise<unknown> =>
    events.emit('host.showMeeting', await core['recording.start']({}));
  const stop = async (): Promise<void> => core['recording.stop']({});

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
    toggleRecording: reporting(() => (isRunning() ? stop() : start())),
    startRecording: reporting(async () => isRunning() || start()),
    stopRecording: whileLive(stop),
    pauseRecording: whileLive(() => core['recording.pause']({ paused: true })),
    resumeRecording: whileLive(() => core['recording.pause']({ paused: false })),
    muteRecording: whileLive(() => core['recording.mute']({ muted: true })),
    unmuteRecording: whileLive(() => core['recording.mute']({ muted: false })),
    summarizeClipboard: reporting(async () => {
      const text = await clipboard.readText();
      if (!windows.raiseSummary()) events.emit('host.summaryWindow', { isOpen: true });
      await core['summary.start']({ text });
    }),
  };
}
