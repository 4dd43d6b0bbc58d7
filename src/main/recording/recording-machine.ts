import { setup } from 'xstate';

/** After a pause or a stop, the page still holds this much audio. */
const LAST_AUDIO_MS = 300;

type RecordingEvent =
  | { type: 'start' | 'pause' | 'resume' | 'stop' }
  /** Nothing is on its way: standard input has ended, or the program is closing. */
  | { type: 'stopNow' }
  | { type: 'fail'; error: unknown };

/** Audio is accepted in the states tagged `listening`. The recorder provides the actions. */
export const recordingMachine = setup({
  types: { events: {} as RecordingEvent },
  actions: { endTake: () => {}, markBreak: () => {}, reportFailure: () => {} },
}).createMachine({
  id: 'recording',
  initial: 'idle',
  states: {
    idle: { on: { start: 'taking' } },
    taking: {
      initial: 'recording',
      exit: 'endTake',
      on: {
        stopNow: 'idle',
        fail: 'failed',
      },
      states: {
        recording: {
          tags: 'listening',
          on: { pause: 'paused', stop: 'finishing' },
        },
        paused: {
          initial: 'draining',
          on: { resume: 'recording', stop: 'finishing' },
          states: {
            draining: { tags: 'listening', after: { [LAST_AUDIO_MS]: 'quiet' } },
            quiet: { entry: 'markBreak' },
          },
        },
        finishing: { tags: 'listening', after: { [LAST_AUDIO_MS]: '#recording.idle' } },
      },
    },
    failed: { entry: 'reportFailure', always: 'idle' },
  },
});
