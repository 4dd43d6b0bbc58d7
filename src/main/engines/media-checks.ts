import { closeSync, openSync, readSync, statSync } from 'node:fs';
import type { Demuxer } from 'node-av/api';
import { AVSEEK_FLAG_BACKWARD } from 'node-av/constants';
import { formatClock } from '../../shared/clock.ts';
import { JiyaoError } from '../../shared/errors.ts';

/** Containers that state their length. For the others FFmpeg guesses it from the file's size. */
const STATES_LENGTH = /^(flac|mov|matroska|aiff|wv|ape)/;

const OGG_HEADER_BYTES = 27;
const OGG_PAGE_BYTES = 65_536;

export const unreadable = (path: string, why: string): JiyaoError =>
  new JiyaoError('bad-recording', `${path} ${why}.`);

function promisedMs(input: Demuxer): number {
  const { duration, timeBase, metadata } = input.audio()!;
  // An MP3 states its length in the same header as its encoder.
  const isStated =
    input.formatName === 'mp3' ? metadata?.get('encoder') : STATES_LENGTH.test(input.formatName);
  if (!isStated) return 0;
  if (duration > 0n) return (Number(duration) * timeBase.num * 1000) / timeBase.den;
  if (!input.video()) return input.duration * 1000;
  // A video may outlast its sound, whose own length Matroska keeps in a tag.
  const clock = metadata?.get('DURATION') ?? '0';
  return clock.split(':').reduce((seconds, part) => seconds * 60 + Number(part), 0) * 1000 || 0;
}

export function requireLength(path: string, input: Demuxer, foundMs: number): void {
  const promised = promisedMs(input);
  if (foundMs >= promised - Math.max(1000, promised * 0.01)) return;
  throw unreadable(path, `is cut short: it holds ${formatClock(foundMs)} of ${formatClock(promised)}`);
}

/** Looks at the end of the file, so that half a download is refused before any slow work starts. */
export function requireWhole(path: string, input: Demuxer): void {
  if (input.formatName === 'wav') return requireWholeWav(path);
  if (input.formatName === 'ogg') return requireWholeOgg(path);
  const promised = promisedMs(input);
  if (promised === 0) return;

  const { index, timeBase } = input.audio()!;
  let foundMs = 0;
  input.seekSync(Math.max(0, promised / 1000 - 10), -1, AVSEEK_FLAG_BACKWARD);
  for (const packet of input.packetsSync(index)) {
    if (packet)
      foundMs = Math.max(
        foundMs,
        (Number(packet.pts + packet.duration) * timeBase.num * 1000) / timeBase.den,
      );
    packet?.free();
  }
  if (foundMs === 0) throw unreadable(path, `is cut short: it should last ${formatClock(promised)}`);
  requireLength(path, input, foundMs);
}

/** A negative `position` counts from the end. */
function readBytes(path: string, position: number, length: number): Buffer {
  const [file, bytes] = [openSync(path, 'r'), Buffer.alloc(length)];
  const count = readSync(file, bytes, {
    position: position < 0 ? Math.max(0, statSync(path).size + position) : position,
  });
  closeSync(file);
  return bytes.subarray(0, count);
}

/** FFmpeg ignores a RIFF length that the file does not reach. Writers to a pipe put a huge placeholder there. */
function requireWholeWav(path: string): void {
  const [promised, { size }] = [readBytes(path, 4, 4).readUInt32LE(), statSync(path)];
  if (promised < 0x7f00_0000 && size < promised * 0.99) {
    throw unreadable(path, `is cut short: it holds ${Math.floor((100 * size) / promised)}% of its audio`);
  }
}

/** Ogg states no length, but each page states its own: a header, a table of sizes, then that many bytes. */
function requireWholeOgg(path: string): void {
  const tail = readBytes(path, -OGG_PAGE_BYTES, OGG_PAGE_BYTES);
  const page = tail.subarray(Math.max(0, tail.lastIndexOf('OggS\0')));
  const sizes = page.subarray(OGG_HEADER_BYTES, OGG_HEADER_BYTES + (page[OGG_HEADER_BYTES - 1] ?? 0));
  if (page.length < sizes.reduce((sum, size) => sum + 1 + size, OGG_HEADER_BYTES))
    throw unreadable(path, 'is cut short');
}
