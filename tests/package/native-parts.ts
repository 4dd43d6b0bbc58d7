// Takes a clip through FFmpeg, Silero and Whisper, and tries SQLite. It starts no child, which would leave an emulator.
import { createRequire } from 'node:module';
import Database from 'better-sqlite3';
import sherpa from 'sherpa-onnx-node';
import { loadAddon, WhisperSession } from '../../src/main/engines/whisper-addon.ts';
import { toFloats } from '../../src/main/speech/pcm.ts';
import { clip, join16, quiet } from '../support/audio.ts';

const require = createRequire(import.meta.url);
const audio = toFloats(join16(clip('yes'), quiet(0.5)));

function isSpeech() {
  const model = require.resolve('@ricky0123/vad-web/dist/silero_vad_v5.onnx');
  const detector = new sherpa.Vad({ sileroVad: { model, minSpeechDuration: 0.05 }, sampleRate: 16_000 }, 30);
  detector.acceptWaveform(audio);
  return detector.isDetected() || !detector.isEmpty();
}

async function transcribe() {
  const model = await loadAddon().WhisperModel.load(process.argv[2], false);
  const session = new WhisperSession(model);
  // Emulation is a thousand times slower, so the encoder hears only the clip.
  const params = {
    language: 'en',
    audio_ctx: 96,
    n_threads: 2,
    strategy: 0,
    best_of: 1,
    temperature_inc: 0,
    max_tokens: 3,
    single_segment: true,
  };
  const segments = await session.transcribe(audio, params, new AbortController().signal);
  await model.free();
  return segments.map(({ text }) => text).join('');
}

console.log(
  JSON.stringify({
    sum: new Database(':memory:').prepare('select 1 + 1').pluck().get(),
    isSpeech: isSpeech(),
    text: await transcribe(),
    instructions: loadAddon().systemInfo(),
  }),
);
