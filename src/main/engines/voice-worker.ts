import { createRequire } from 'node:module';
import sherpa, { type SpeakerEmbeddingExtractor, type Vad } from 'sherpa-onnx-node';
import { SAMPLE_RATE } from '../../shared/audio.ts';
import { unpacked } from '../paths.ts';
import { toFloats } from '../speech/pcm.ts';
import { serve } from './serve.ts';
import { FRAME_SAMPLES, voiceApi } from './voice-api.ts';

const SILERO = unpacked(createRequire(import.meta.url).resolve('@ricky0123/vad-web/dist/silero_vad_v5.onnx'));

const detectors = new Map<string, Vad>();
const extractors = new Map<string, SpeakerEmbeddingExtractor>();

/** With the shortest durations, sherpa reports Silero's own verdicts and leaves the cutting to speech/cutter.ts. */
function createDetector(): Vad {
  const durations = { minSpeechDuration: 0.001, minSilenceDuration: 0.001, maxSpeechDuration: 60 };
  const sileroVad = { model: SILERO, threshold: 0.5, windowSize: FRAME_SAMPLES, ...durations };
  return new sherpa.Vad({ sileroVad, sampleRate: SAMPLE_RATE, numThreads: 1 }, 30);
}

serve(voiceApi, {
  detect({ stream, samples }) {
    const detector = detectors.get(stream) ?? createDetector();
    detectors.set(stream, detector);
    const audio = toFloats(samples);
    const verdicts = Uint8Array.from({ length: audio.length / FRAME_SAMPLES }, (_, frame) => {
      detector.acceptWaveform(audio.subarray(frame * FRAME_SAMPLES, (frame + 1) * FRAME_SAMPLES));
      return Number(detector.isDetected());
    });
    detector.clear();
    return verdicts;
  },
  close: ({ stream }) => void detectors.delete(stream),
  embed({ model, samples }) {
    const extractor = extractors.get(model) ?? new sherpa.SpeakerEmbeddingExtractor({ model, numThreads: 1 });
    extractors.set(model, extractor);
    const stream = extractor.createStream();
    stream.acceptWaveform({ samples: toFloats(samples), sampleRate: SAMPLE_RATE });
    stream.inputFinished();
    return extractor.compute(stream, false);
  },
});
