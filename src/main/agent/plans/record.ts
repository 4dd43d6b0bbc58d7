import type { Run } from '../orchestrator/run.ts';
import { recordingState } from '../tools/recording-state.ts';
import { justSay, type Reply, type Request } from './request.ts';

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
export async function record({ slots, words, confidence }: Request, run: Run): Promise<Reply> {
  const { state } = await run.call(recordingState, {});
  const command = slots.command === 'start' && state === 'paused' ? 'resume' : (slots.command ?? 'status');
  if (command === 'status' || !POSSIBLE[state].includes(command)) return justSay(words.recording[state]);
  const atOnce =
    command === 'pause' || command === 'mute' || (command !== 'stop' && confidence >= OPEN_MIC_CONFIDENCE);
  return { ...justSay(words.commands[command]), action: { type: 'record', command, atOnce } };
}
