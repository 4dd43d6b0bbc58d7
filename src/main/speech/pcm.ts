/** 16 kHz mono audio as it arrives, in chunks of any length. An empty chunk marks a break, such as a pause. */
export type Audio = AsyncIterable<Int16Array>;

export function toFloats(samples: Int16Array): Float32Array {
  const floats = new Float32Array(samples.length);
  for (let i = 0; i < samples.length; i++) floats[i] = samples[i]! / 32_768;
  return floats;
}

export function concat(chunks: Int16Array[]): Int16Array {
  const joined = new Int16Array(chunks.reduce((total, chunk) => total + chunk.length, 0));
  let offset = 0;
  for (const chunk of chunks) {
    joined.set(chunk, offset);
    offset += chunk.length;
  }
  return joined;
}

export function energy(samples: Int16Array): number {
  let sum = 0;
  for (const sample of samples) sum += sample * sample;
  return sum / samples.length;
}

export async function* skip(audio: Audio, samples: number): Audio {
  let left = samples;
  for await (const chunk of audio) {
    if (left < chunk.length) yield chunk.subarray(Math.max(0, left));
    left -= chunk.length;
  }
}

/** Zeroes the given ranges of samples. */
export async function* silence(audio: Audio, ranges: { start: number; end: number }[]): Audio {
  let position = 0;
  for await (const chunk of audio) {
    for (const { start, end } of ranges)
      chunk.fill(0, Math.max(0, start - position), Math.max(0, end - position));
    position += chunk.length;
    yield chunk;
  }
}
