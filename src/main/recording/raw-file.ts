import { open } from 'node:fs/promises';
import { SAMPLE_RATE } from '../../shared/audio.ts';
import type { Audio } from '../speech/pcm.ts';

const CHUNK_SAMPLES = 2 * SAMPLE_RATE;

/** The samples of a raw file from `start` up to `end`, or as far as the file goes. */
export async function* readRaw(path: string, start = 0, end = Infinity): Audio {
  const file = await open(path);
  try {
    for (let position = start; position < end;) {
      const chunk = new Int16Array(Math.min(CHUNK_SAMPLES, end - position));
      const { bytesRead } = await file.read(chunk, 0, chunk.byteLength, position * 2);
      if (bytesRead < 2) return;
      position += bytesRead >> 1;
      yield chunk.subarray(0, bytesRead >> 1);
    }
  } finally {
    await file.close();
  }
}

/** Overwrites a range of samples where they lie, so that no copy of them is left behind. */
export async function silenceRaw(
  path: string,
  { start, end }: { start: number; end: number },
): Promise<void> {
  const file = await open(path, 'r+');
  try {
    const endByte = Math.min(end * 2, (await file.stat()).size);
    const zeros = Buffer.alloc(CHUNK_SAMPLES * 2);
    for (let at = start * 2; at < endByte;)
      at += (await file.write(zeros, 0, Math.min(zeros.length, endByte - at), at)).bytesWritten;
    await file.sync();
  } finally {
    await file.close();
  }
}
