import { forkChild } from '../src/main/engines/child.ts';
import { MediaEngine } from '../src/main/engines/media-engine.ts';
import { resourcePath } from '../src/main/paths.ts';
import { EchoCanceller } from '../src/main/speech/echo.ts';
import { concat } from '../src/main/speech/pcm.ts';
import { toMs, toSamples } from '../src/shared/audio.ts';
import type { Row } from './report.ts';

export default async function echo(): Promise<Row[]> {
  const media = new MediaEngine(forkChild);
  const far = concat(await Array.fromAsync(media.decode(resourcePath('samples', 'planning-meeting.opus'))));
  media.close();
  const mic = far.map((_, i) => (far[i - toSamples(40)] ?? 0) / 2);
  const [canceller, chunk, start] = [new EchoCanceller(), toSamples(100), performance.now()];
  for (let at = 0; at < far.length; at += chunk)
    canceller.process(mic.subarray(at, at + chunk), far.subarray(at, at + chunk));
  const share = (performance.now() - start) / toMs(far.length);
  return [
    {
      work: 'Echo cancellation while the far side talks',
      jiyao: `${(share * 100).toFixed(1)}% of one core`,
    },
  ];
}
