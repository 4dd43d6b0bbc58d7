import { FRAME_SAMPLES } from '../engines/voice-api.ts';
import type { VoiceDetector } from '../engines/voice-engine.ts';
import type { Cutter, Utterance } from './cutter.ts';
import { concat, type Audio } from './pcm.ts';

/** Feeds audio through the voice detector into the cutter. Yields after each chunk: the utterances that it ended. */
export async function* listen(
  audio: Audio,
  detector: VoiceDetector,
  cutter: Cutter,
): AsyncGenerator<Utterance[]> {
  async function cut(frames: Int16Array): Promise<Utterance[]> {
    const verdicts = await detector.detect(frames);
    return [...verdicts].flatMap(
      (verdict, index) =>
        cutter.push(frames.subarray(index * FRAME_SAMPLES, (index + 1) * FRAME_SAMPLES), verdict === 1) ?? [],
    );
  }

  try {
    let rest: Int16Array = new Int16Array();
    for await (const chunk of audio) {
      if (chunk.length === 0) yield [cutter.close() ?? []].flat();
      const samples = concat([rest, chunk]);
      const whole = samples.length - (samples.length % FRAME_SAMPLES);
      rest = samples.slice(whole);
      if (whole > 0) yield await cut(samples.subarray(0, whole));
    }
    const last =
      rest.length > 0 ? await cut(concat([rest, new Int16Array(FRAME_SAMPLES - rest.length)])) : [];
    yield [...last, cutter.close() ?? []].flat();
  } finally {
    detector.close();
  }
}
