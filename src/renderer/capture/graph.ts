import { SAMPLE_RATE } from '../../shared/audio.ts';
import { PROCESSOR_NAME } from './chunk.ts';
// oxlint-disable-next-line import/default -- the bundler makes this export
import workletUrl from './worklet.ts?worker&url';

/** An audio context with the worklet in it. */
export interface Graph {
  context: AudioContext;
  processor: Promise<AudioWorkletNode>;
}

let spare: Graph | undefined;

function build(): Graph {
  const context = new AudioContext({ sampleRate: SAMPLE_RATE, latencyHint: 'playback' });
  const processor = context.audioWorklet.addModule(workletUrl).then(() => {
    const mono = { channelCount: 1, channelCountMode: 'explicit' } as const;
    return new AudioWorkletNode(context, PROCESSOR_NAME, { numberOfInputs: 2, ...mono });
  });
  return { context, processor };
}

/** Does the slow part of starting a capture ahead of time. It opens no microphone. */
export function prepareGraph(): void {
  spare ??= build();
  void spare.context.suspend();
}

export function takeGraph(): Graph {
  const graph = spare ?? build();
  spare = undefined;
  return graph;
}
