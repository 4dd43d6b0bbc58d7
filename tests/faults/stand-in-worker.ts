import { serve } from '../../src/main/engines/serve.ts';
import { speechApi } from '../../src/main/engines/speech-api.ts';
import { FRAME_SAMPLES, voiceApi } from '../../src/main/engines/voice-api.ts';
import { hearTones, isLoud } from './tones.ts';

serve(
  { ...speechApi, ...voiceApi },
  {
    prepare: () => {},
    recognize: ({ request }) => ({
      language: 'en',
      languageCertainty: 1,
      isMixed: false,
      phrases: hearTones(request.samples),
      tokens: [],
      isSound: true,
    }),
    detect: ({ samples }) =>
      Uint8Array.from({ length: samples.length / FRAME_SAMPLES }, (_, at) =>
        Number(isLoud(samples.subarray(at * FRAME_SAMPLES, (at + 1) * FRAME_SAMPLES))),
      ),
    close: () => {},
  },
);
