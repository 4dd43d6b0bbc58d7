import { statSync } from 'node:fs';
import { Decoder, Demuxer, FilterAPI } from 'node-av/api';
import { SAMPLE_RATE, toMs } from '../../shared/audio.ts';
import { formatClock } from '../../shared/clock.ts';
import { JiyaoError } from '../../shared/errors.ts';
import { MAX_MEDIA_BYTES, MAX_MEETING_HOURS, MAX_MEETING_MS } from '../../shared/limits.ts';
import type { MediaInfo } from './media-api.ts';
import { requireLength, requireWhole, unreadable } from './media-checks.ts';

/** FFmpeg also opens playlists, which would make it read other files or the network. */
const CONTAINERS = 'wav,w64,aiff,caf,au,flac,mp3,aac,ac3,mov,ogg,matroska,asf,amr,avi,flv,mpeg,mpegts,wv,ape';
const TO_SPEECH = `aformat=sample_fmts=s16:sample_rates=${SAMPLE_RATE}:channel_layouts=mono`;
const CHUNKS = `asetnsamples=n=${5 * SAMPLE_RATE}:p=0`;

function open(path: string): Demuxer {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw unreadable(path, 'does not exist');
  if (!stats.isFile()) throw unreadable(path, 'is not a file');
  if (stats.size === 0) throw unreadable(path, 'is empty');
  if (stats.size > MAX_MEDIA_BYTES)
    throw unreadable(path, `is larger than ${MAX_MEDIA_BYTES / 1e9} GB. Split it, or give only its sound`);
  let input: Demuxer;
  try {
    input = Demuxer.openSync(path, { options: { format_whitelist: CONTAINERS, protocol_whitelist: 'file' } });
  } catch (error) {
    const isDenied = error instanceof Error && error.message.includes('Permission denied');
    throw unreadable(
      path,
      isDenied ? 'cannot be read: permission denied' : 'is not a recording, or it is damaged or cut short',
    );
  }
  if (input.audio()) return input;
  input.closeSync();
  throw unreadable(path, 'has no sound');
}

/** A recording that was stopped at the limit lasts a moment longer. */
function refuseOverlong(path: string, ms: number): void {
  if (ms > MAX_MEETING_MS + 60_000)
    throw unreadable(path, `is longer than ${MAX_MEETING_HOURS} hours. Split it`);
}

export function probe(path: string): MediaInfo {
  const input = open(path);
  try {
    requireWhole(path, input);
    refuseOverlong(path, input.duration * 1000);
    // Recorders with no clock write 1904 or 1970.
    const created = new Date(input.metadata.creation_time ?? 0);
    return {
      durationMs: input.duration > 0 ? Math.round(input.duration * 1000) : null,
      recordedAt: created.getFullYear() > 1990 ? created.toISOString() : null,
    };
  } finally {
    input.closeSync();
  }
}

/** The file's sound as 16 kHz mono, a few seconds at a time. */
export function* decode(path: string): Generator<Int16Array, void> {
  const input = open(path);
  const stream = input.audio()!;
  const filter = FilterAPI.create(`${TO_SPEECH},${CHUNKS}`, { threads: 1 });
  let decoder: Decoder | undefined;
  let samples = 0;
  try {
    // One damaged packet must not cost the whole meeting; the length check below catches a real loss.
    decoder = Decoder.createSync(stream, { exitOnError: false, threadCount: 1 });
    for (const frame of filter.framesSync(
      freeing(decoder.framesSync(freeing(input.packetsSync(stream.index)))),
    )) {
      if (!frame) continue;
      const chunk = new Int16Array(Uint8Array.from(frame.data![0]!.subarray(0, frame.nbSamples * 2)).buffer);
      frame.free();
      samples += chunk.length;
      refuseOverlong(path, toMs(samples));
      yield chunk;
    }
    if (samples === 0) throw unreadable(path, 'has no sound');
    requireLength(path, input, toMs(samples));
  } catch (error) {
    throw error instanceof JiyaoError
      ? error
      : unreadable(path, `is damaged at ${formatClock(toMs(samples))}`);
  } finally {
    filter.close();
    decoder?.close();
    input.closeSync();
  }
}

/** Native memory is invisible to the garbage collector, so hours of audio would pile up. */
function* freeing<Native extends { free(): void }>(items: Iterable<Native | null>): Generator<Native | null> {
  for (const item of items) {
    yield item;
    item?.free();
  }
}
