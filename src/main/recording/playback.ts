import { closeSync, fstatSync, openSync, readSync, statSync } from 'node:fs';
import { Readable } from 'node:stream';
import parseRange from 'range-parser';
import type { AudioStore } from './audio-store.ts';
import { WAV_HEADER_BYTES, wavHeader } from './wav-header.ts';

interface Playable {
  type: string;
  size: number;
  /** `end` is inclusive, as in HTTP. */
  read(start: number, end: number): AsyncIterable<Uint8Array> | Iterable<Uint8Array>;
}

const CHUNK_BYTES = 1 << 16;

/** A recording that is not compressed yet plays as a WAV file that is made up as it is read. */
function rawAsWav(store: AudioStore, meetingId: string, samples: number): Playable {
  return {
    type: 'audio/wav',
    size: WAV_HEADER_BYTES + samples * 2,
    async *read(start, end) {
      yield wavHeader(samples).subarray(start, end + 1);
      const [from, to] = [Math.max(0, start - WAV_HEADER_BYTES), end + 1 - WAV_HEADER_BYTES];
      let position = from - (from % 2);
      for await (const chunk of store.mix(meetingId, position / 2, Math.ceil(to / 2))) {
        yield new Uint8Array(chunk.buffer).subarray(Math.max(0, from - position), to - position);
        position += chunk.byteLength;
      }
    },
  };
}

/** A player keeps its request open for hours, and Windows cannot replace an open file. So it is opened for each chunk. */
function compressed(path: string): Playable {
  const { size, mtimeMs } = statSync(path);
  function readChunk(position: number, length: number): Uint8Array {
    const [file, chunk] = [openSync(path, 'r'), new Uint8Array(length)];
    try {
      if (fstatSync(file).mtimeMs !== mtimeMs) throw new Error('The audio has changed.');
      return chunk.subarray(0, readSync(file, chunk, { position }));
    } finally {
      closeSync(file);
    }
  }
  return {
    type: 'audio/ogg',
    size,
    *read(start, end) {
      for (let at = start; at <= end; at += CHUNK_BYTES)
        yield readChunk(at, Math.min(CHUNK_BYTES, end + 1 - at));
    },
  };
}

function find(store: AudioStore, meetingId: string): Playable | undefined {
  const samples = store.rawLength(meetingId);
  if (samples !== null) return rawAsWav(store, meetingId, samples);
  const file = store.compressedFile(meetingId);
  return file === undefined ? file : compressed(file);
}

/** A meeting's audio for a media element, which seeks by asking for ranges. */
export function playback(
  store: AudioStore,
  meetingId: string,
  rangeHeader: string | null | undefined,
): Response {
  const audio = find(store, meetingId);
  if (!audio) return new Response(null, { status: 404 });
  const ranges = parseRange(audio.size, rangeHeader ?? 'bytes=0-');
  if (typeof ranges === 'number') {
    return new Response(null, { status: 416, headers: { 'Content-Range': `bytes */${audio.size}` } });
  }
  const { start, end } = ranges[0]!;
  return new Response(Readable.toWeb(Readable.from(audio.read(start, end))), {
    status: rangeHeader ? 206 : 200,
    headers: {
      'Accept-Ranges': 'bytes',
      'Cache-Control': 'no-store',
      'Content-Length': String(end - start + 1),
      'Content-Type': audio.type,
      ...(rangeHeader && { 'Content-Range': `bytes ${start}-${end}/${audio.size}` }),
    },
  });
}
