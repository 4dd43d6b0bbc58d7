import { create } from 'zustand';
import { isLive } from '../../shared/activity.ts';
import { useApp } from '../state/app.ts';
import { send } from '../state/core.ts';
import { useConnected } from '../state/socket.ts';
import { Capture, NOT_CAPTURING, type CaptureState } from './capture.ts';
import { prepareGraph } from './graph.ts';
import { openSystemAudio } from './sources.ts';

/** `here`: this page is the one that captures. */
export const useCapture = create<CaptureState & { here: boolean }>(() => ({ ...NOT_CAPTURING, here: false }));

let capture: Capture | undefined;

const isDesktop = (): boolean => useApp.getState().host.kind === 'desktop';

export const flushCapture = async (): Promise<void> => capture?.flush();

export const retryMicrophone = (): void => capture?.switchMicrophone(useApp.getState().settings.microphoneId);

export function shareSystemAudio(): void {
  if (isDesktop()) {
    capture?.addSystemAudio(send('host.allowSystemAudio', {}).then(openSystemAudio), reopenSystemAudio);
  } else {
    // In a browser, sharing ends because the user ended it.
    capture?.addSystemAudio(openSystemAudio(), () => capture?.dropSystemAudio());
  }
}

/** The track ends when the output device changes. The wait keeps a lasting refusal from spinning. */
function reopenSystemAudio(): void {
  capture?.dropSystemAudio();
  setTimeout(() => useApp.getState().settings.systemAudio && shareSystemAudio(), 500);
}

function start(): void {
  const { settings } = useApp.getState();
  let isFirst = true;
  const started = new Capture(settings.microphoneId, {
    onChange: (change) => capture === started && useCapture.setState(change),
    onAudio: ({ mic, system, capturedAt }) => {
      const audio = { mic, system, stamp: { capturedAt, isFirst } };
      isFirst = false;
      // The core reports why a recording failed, so a refused chunk has nothing to add.
      if (useApp.getState().recording.state !== 'paused') send('recording.audio', audio).catch(() => {});
    },
  });
  capture = started;
  useCapture.setState({ here: true });
  // A browser asks which screen to share, so there the user starts it.
  if (settings.systemAudio && isDesktop()) shareSystemAudio();
}

function stop(): void {
  const ending = capture;
  capture = undefined;
  useCapture.setState({ ...NOT_CAPTURING, here: false });
  void ending?.flush().then(() => ending.close());
}

async function followRecording(): Promise<void> {
  const { recording } = useApp.getState();
  if (recording.state === 'idle' && isDesktop()) requestIdleCallback(prepareGraph);
  if (!isLive(recording)) return stop();
  if (capture || recording.state !== 'recording') return;
  const granted = send('capture.claim', {});
  // The desktop has no other page that captures, and the first words do not wait for an answer.
  if (!isDesktop() && !(await granted)) return;
  if (!capture && isLive(useApp.getState().recording)) start();
}

/** Captures whenever the core records, whoever started it. */
export function captureWhileRecording(): void {
  useApp.subscribe(({ recording, settings }, before) => {
    if (recording.state !== before.recording.state) void followRecording();
    if (settings.microphoneId !== before.settings.microphoneId) retryMicrophone();
    if (settings.systemAudio === before.settings.systemAudio) return;
    if (!settings.systemAudio) capture?.dropSystemAudio();
    else if (isDesktop()) shareSystemAudio();
  });
  useConnected.subscribe(stop);
  addEventListener('beforeunload', (event) => capture && !isDesktop() && event.preventDefault());
  void followRecording();
}
