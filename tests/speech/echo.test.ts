import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { forkChild } from '../../src/main/engines/child.ts';
import { MediaEngine } from '../../src/main/engines/media-engine.ts';
import { FRAME_SAMPLES } from '../../src/main/engines/voice-api.ts';
import { VoiceEngine } from '../../src/main/engines/voice-engine.ts';
import { resourcePath } from '../../src/main/paths.ts';
import { EchoCanceller } from '../../src/main/speech/echo.ts';
import { concat, energy } from '../../src/main/speech/pcm.ts';
import { toMs, toSamples } from '../../src/shared/audio.ts';

const LENGTH = toSamples(12_000);
const OVERLAP_FROM = toSamples(8000);
const voice = new VoiceEngine(forkChild);
let far: Int16Array;
let near: Int16Array;

beforeAll(async () => {
  const media = new MediaEngine(forkChild);
  const read = async (path) => concat(await Array.fromAsync(media.decode(path)));
  far = (await read(resourcePath('samples', 'planning-meeting.opus'))).slice(0, LENGTH);
  near = new Int16Array(LENGTH);
  near.set(await read(join(import.meta.dirname, '../fixtures/speech/names.opus')), OVERLAP_FROM);
  media.close();
});
afterAll(() => voice.close());

/** The far side as the microphone hears it, after `delayMs`, with 150 ms of fading reflections if `reverberant`. */
function withEcho({ delayMs, gain, reverberant = false, drift = 0 }) {
  const reflections = Array.from({ length: reverberant ? 60 : 0 }, (_, i) => [
    30 + 40 * i + ((i * i) % 37),
    0.25 * Math.cos(i * i) * 0.955 ** i,
  ]);
  const paths = [[0, 1], ...reflections];
  const played = (at) =>
    (far[Math.floor(at)] ?? 0) * (1 - (at % 1)) + (far[Math.floor(at) + 1] ?? 0) * (at % 1);
  return near.map(
    (sample, i) =>
      sample +
      gain *
        paths.reduce(
          (sum, [late, share]) => sum + share * played(i * (1 - drift) - toSamples(delayMs) - late),
          0,
        ),
  );
}

function cancel(mic, system, chunk = 1600) {
  const canceller = new EchoCanceller();
  const pieces = [];
  for (let at = 0; at < mic.length; at += chunk)
    pieces.push(canceller.process(mic.subarray(at, at + chunk), system.subarray(at, at + chunk)));
  return concat([...pieces, canceller.flush()]);
}

async function speechMs(samples) {
  const detector = voice.detector();
  const verdicts = await detector.detect(samples.slice(0, samples.length - (samples.length % FRAME_SAMPLES)));
  detector.close();
  return toMs(verdicts.filter(Boolean).length * FRAME_SAMPLES);
}

test.each([
  { delayMs: 40, gain: 0.5 },
  { delayMs: 90, gain: 0.5, reverberant: true, drift: 50e-6 },
  { delayMs: 300, gain: 0.3, reverberant: true },
  { delayMs: -10, gain: 0.5 },
])('the far side goes and the overlap survives: %j', async (room) => {
  const mic = withEcho(room);
  const output = cancel(mic, far);
  expect(await speechMs(mic.subarray(0, OVERLAP_FROM))).toBeGreaterThan(4000);
  expect(await speechMs(output.subarray(0, OVERLAP_FROM))).toBeLessThan(250);
  const damage = output.map((sample, i) => sample - near[i]).subarray(OVERLAP_FROM);
  expect(10 * Math.log10(energy(near.subarray(OVERLAP_FROM)) / energy(damage))).toBeGreaterThan(15);
});

test('with headphones every sample passes unchanged', () => {
  const mic = far.toReversed();
  expect(Buffer.from(cancel(mic, far).buffer).equals(Buffer.from(mic.buffer))).toBe(true);
});

test('plugging in headphones leaves no echo of the echo', async () => {
  const mic = withEcho({ delayMs: 40, gain: 0.5 }).subarray(0, OVERLAP_FROM).fill(0, toSamples(2000));
  expect(await speechMs(cancel(mic, far).subarray(toSamples(2000)))).toBeLessThan(250);
});

test('the size of the chunks makes no difference', () => {
  const mic = withEcho({ delayMs: 40, gain: 0.5 }).subarray(0, 30_001);
  const [first, ...others] = [1, 777, 40_000].map((chunk) => Buffer.from(cancel(mic, far, chunk).buffer));
  expect([first.length / 2, ...others.map((other) => other.equals(first))]).toEqual([30_001, true, true]);
});

test('it holds back under 70 ms, and goes on after a flush', () => {
  const canceller = new EchoCanceller();
  for (const length of [0, 1, 1023, 1024, 5000]) {
    const mic = Int16Array.from({ length }, (_, i) => i + 1);
    const [ready, held] = [canceller.process(mic, new Int16Array(length)), canceller.flush()];
    expect(toMs(held.length)).toBeLessThan(70);
    expect(concat([ready, held])).toEqual(mic);
  }
});
