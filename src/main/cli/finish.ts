import type { Assistant } from '../assistant.ts';

/**
 * After a command has printed its result: compresses its audio, and completes recordings that a crash left.
 * An interrupted import is left for the same file to be given again, since the user may have meant to stop it.
 */
export async function finishBackgroundWork(assistant: Assistant): Promise<void> {
  const { housekeeper, library } = assistant;
  const recovered = housekeeper.recover(
    ({ meetingId, task }) =>
      task.work === 'complete' && (!task.source || library.meetings.get(meetingId).state === 'ready'),
  );
  if (recovered > 0)
    console.error(`Finishing ${recovered} interrupted recording${recovered === 1 ? '' : 's'}…`);
  await assistant.queue.idle();
}
