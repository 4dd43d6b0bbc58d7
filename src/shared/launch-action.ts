/** The arguments by which a second launch tells the running app to act. */
export const LAUNCH_ACTIONS = {
  toggleRecording: 'toggle-record',
  summarizeClipboard: 'summarize-clipboard',
  // These do nothing where they do not apply.
  startRecording: 'start-record',
  stopRecording: 'stop-record',
  pauseRecording: 'pause-record',
  resumeRecording: 'resume-record',
  muteRecording: 'mute-record',
  unmuteRecording: 'unmute-record',
} as const;
export type LaunchAction = keyof typeof LAUNCH_ACTIONS;

/** The exit status of such a launch when there is no app to tell. */
export const NOT_RUNNING = 3;
