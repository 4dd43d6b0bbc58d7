import { Cutter, type Utterance } from './cutter.ts';
import type { Heard } from './hearing.ts';
import { listen } from './listen.ts';
import type { PolicyInput, Step } from './policy.ts';
import { fillsWindow, takeWindow } from './window.ts';

/**
 * For accuracy and throughput: long windows packed with speech. They are encoded side by side, and written one
 * after the other, each with the text before it as its context.
 */
export async function* filePolicy({
  audio,
  start,
  detector,
  hearing,
  signal,
}: PolicyInput): AsyncGenerator<Step> {
  // Pauses of up to a second stay as they were: Whisper makes fewer errors on speech with its own rhythm.
  const cutter = new Cutter({
    start,
    pauseMs: () => 300,
    maxMs: 14_000,
    searchMs: 7000,
    leadMs: 1000,
    tailMs: 280,
  });
  const waiting: Utterance[] = [];
  const running: Promise<Heard[]>[] = [];

  function queueWindow(): void {
    const window = takeWindow(waiting);
    const heard = Promise.all([hearing.prepare(window, signal), running.at(-1)]).then(async () => {
      const parts = await hearing.hearFully(window, signal);
      for (const part of parts) hearing.remember(part);
      return parts;
    });
    // A failure is raised when its turn comes.
    heard.catch(() => {});
    running.push(heard);
  }

  async function nextStep(): Promise<Step> {
    const heard = await running.shift()!;
    return { heard, through: heard.at(-1)!.window.at(-1)!.end };
  }

  for await (const utterances of listen(audio, detector, cutter)) {
    signal.throwIfAborted();
    waiting.push(...utterances);
    while (fillsWindow(waiting)) {
      queueWindow();
      if (running.length > hearing.lanes) yield await nextStep();
    }
  }
  if (waiting.length > 0) queueWindow();
  while (running.length > 0) yield await nextStep();
}
