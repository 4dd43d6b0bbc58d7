import { readSync } from 'node:fs';
import { MAX_MODEL_HEADER_FIELDS } from '../../shared/limits.ts';

const BUFFER_BYTES = 1 << 16;

/** Walks through a binary file. Any step past its end, or past the limit on steps, throws a RangeError. */
export class FileCursor {
  position = 0;
  readonly size: number;
  readonly #descriptor: number;
  readonly #buffer = Buffer.alloc(BUFFER_BYTES);
  #bufferStart = -Infinity;
  #steps = 0;

  constructor(descriptor: number, size: number) {
    this.#descriptor = descriptor;
    this.size = size;
  }

  get atEnd(): boolean {
    return this.position === this.size;
  }

  skip(bytes: number): void {
    if (!(bytes >= 0 && this.position + bytes <= this.size)) throw new RangeError('Past the end of the file');
    this.position += bytes;
  }

  uint32(): number {
    return this.#buffer.readUInt32LE(this.#take(4));
  }

  uint64(): number {
    return this.uint32() + this.uint32() * 2 ** 32;
  }

  varint(): number {
    let value = 0;
    for (let shift = 0; ; shift += 7) {
      const byte = this.#buffer[this.#take(1)]!;
      value += (byte & 127) * 2 ** shift;
      if (byte < 128) return value;
    }
  }

  text(bytes: number): string {
    const start = this.#take(bytes);
    return this.#buffer.toString('utf8', start, start + bytes);
  }

  /** Moves on, and returns where the bytes passed lie in the buffer. */
  #take(bytes: number): number {
    if (++this.#steps > MAX_MODEL_HEADER_FIELDS) throw new RangeError('The header does not end');
    const start = this.position;
    this.skip(bytes);
    if (start < this.#bufferStart || this.position > this.#bufferStart + BUFFER_BYTES) {
      readSync(this.#descriptor, this.#buffer, { position: start });
      this.#bufferStart = start;
    }
    return start - this.#bufferStart;
  }
}
