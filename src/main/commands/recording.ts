import type { CoreCommandName, Handlers } from '../../shared/contract.ts';
import type { Assistant } from '../assistant.ts';

export function recordingCommands(
  assistant: Assistant,
): Handlers<Extract<CoreCommandName, `recording.${string}`>> {
  const { recorder, queue } = assistant;
  function record(how: 'start' | 'next'): { meetingId: string } {
    const { meetingId, ready } = assistant.record({}, how);
    queue.watch(ready);
    return { meetingId };
  }
  return {
    'recording.status': () => recorder.status(),
    'recording.start': () => record('start'),
    'recording.next': () => record('next'),
    'recording.audio': ({ mic, system, stamp }) => recorder.append(mic, system, stamp),
    'recording.pause': ({ paused }) => recorder.pause(paused),
    'recording.mute': ({ muted }) => recorder.mute(muted),
    'recording.keepGoing': () => recorder.keepGoing(),
    'recording.stop': () => recorder.stop(),
  };
}
