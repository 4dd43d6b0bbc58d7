/** The arguments by which a second launch tells the running app to act. */
export const LAUNCH_ACTIONS = {
  toggleRecording: 'toggle-record',
  summarizeClipboard: 'summarize-clipboard',
} as const;
export type LaunchAction = keyof typeof LAUNCH_ACTIONS;

/** The exit status of such a launch when there is no app to tell. */
export const NOT_RUNNING = 3;
