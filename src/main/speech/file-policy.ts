import { Cutter, type Utterance } from './cutter.ts';
import type { Heard } from './hearing.ts';
import { listen } from './listen.ts';
import type { PolicyInput, Step } from './policy.ts';
import { fillsWindow, takeWindow } from './window.ts';

/**
 * For accuracy and throughput: long windows packed with speech, several at once. A window's context is the
 * last one finished when it is queued, which is always the same one, so a file always gives the same text.
 */
export async function* filePolicy({ audio, start, detector, hearing, signal }: PolicyInput): AsyncGenerator<Step> {
  const cutter = new Cutter({ start, pauseMs: Number(process.env.PAUSE ?? 300), maxMs: Number(process.env.MAXU ?? 10_000) });
  const waiting: Utterance[] = [];
  const running: Promise<Heard>[] = [];

  function queueWindow(): void {
    const heard = hearing.hear(takeWindow(waiting), signal);
    // A failure is raised when its turn comes.
    heard.catch(() => {});
    running.push(heard);
  }

  async function nextStep(): Promise<Step> {
    const heard = await running.shift()!;
    hearing.remember(heard);
    return { heard, through: heard.window.at(-1)!.end };
  }

  for await (const utterances of listen(audio, detector, cutter)) {
    signal.throwIfAborted();
    waiting.push(...utterances);
    while (fillsWindow(waiting)) {
      // One more than the lanes, so that none stands idle behind a slow window.
      if (running.length > hearing.lanes) yield await nextStep();
      queueWindow();
    }
  }
  if (waiting.length > 0) queueWindow();
  while (running.length > 0) yield await nextStep();
}
