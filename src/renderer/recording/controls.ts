import { flushCapture } from '../capture/recording-capture.ts';
import { send } from '../state/core.ts';
import { attempt } from '../state/toasts.ts';
import { showMeeting } from '../state/view.ts';

/** Claims first, so that the window whose button was pressed is the one that listens. */
export const startRecording = (): Promise<boolean> =>
  attempt(async () => {
    await send('capture.claim', {});
    showMeeting((await send('recording.start', {})).meetingId);
  });

export const setPaused = (paused: boolean): Promise<boolean> =>
  attempt(async () => {
    await (paused ? flushCapture() : send('capture.claim', {}));
    await send('recording.pause', { paused });
  });

export const stopRecording = (): Promise<boolean> => attempt(() => send('recording.stop', {}));

export const startNext = (): Promise<boolean> =>
  attempt(async () => {
    await flushCapture();
    showMeeting((await send('recording.next', {})).meetingId);
  });
