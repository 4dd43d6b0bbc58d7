import { say } from '../compose/blocks.ts';
import { call } from '../plan.ts';
import { recordingState } from '../tools/recording-state.ts';
import type { Job, Request } from './job.ts';

/** Below this confidence, opening the microphone waits for a click. */
const OPEN_MIC_CONFIDENCE = 0.9;

const POSSIBLE = {
  idle: ['start'],
  finishing: ['start'],
  recording: ['pause', 'stop', 'mute', 'unmute'],
  elsewhere: ['pause', 'resume', 'stop', 'mute', 'unmute'],
  paused: ['resume', 'stop'],
};

/** The window holds the microphone, so the answer tells it what to do. Stopping cannot be undone, and always waits. */
export function record({ slots, words, confidence }: Request): Job {
  const status = call(recordingState, () => ({}));
  return {
    plan: status,
    reply() {
      const { state } = status.result!.data;
      const command =
        slots.command === 'start' && state === 'paused' ? 'resume' : (slots.command ?? 'status');
      if (command === 'status' || !POSSIBLE[state].includes(command))
        return { blocks: [say(words.recording[state])] };
      const atOnce =
        command === 'pause' ||
        command === 'mute' ||
        (command !== 'stop' && confidence >= OPEN_MIC_CONFIDENCE);
      return { blocks: [say(words.commands[command])], action: { type: 'record', command, atOnce } };
    },
  };
}
