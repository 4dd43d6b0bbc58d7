import { Encoder, Muxer } from 'node-av/api';
import { AV_CHANNEL_LAYOUT_MONO, AV_SAMPLE_FMT_S16, FF_ENCODER_LIBOPUS } from 'node-av/constants';
import { Frame } from 'node-av/lib';
import { SAMPLE_RATE } from '../../shared/audio.ts';

/** Writes 16 kHz mono as Ogg Opus, about 14 MB an hour. */
export class OpusWriter {
  readonly #encoder = Encoder.createSync(FF_ENCODER_LIBOPUS, {
    bitrate: 32_000,
    // The transform coder alone is several times faster than the speech coder, and as clear at this rate.
    options: { application: 'lowdelay', compression_level: 3 },
  });
  readonly #output: Muxer;
  readonly #stream: number;
  #position = 0;

  constructor(path: string) {
    this.#output = Muxer.openSync(path, { format: 'ogg' });
    this.#stream = this.#output.addStream(this.#encoder);
  }

  /** Null ends the file. */
  write(samples: Int16Array | null): void {
    const frame = samples && this.#frameOf(samples);
    for (const packet of this.#encoder.packetsSync(frame)) {
      this.#output.writePacketSync(packet, this.#stream);
      packet?.free();
    }
    frame?.free();
    if (!samples) this.close();
  }

  close(): void {
    this.#output.closeSync();
    this.#encoder.close();
  }

  #frameOf(samples: Int16Array): Frame {
    const frame = Frame.fromAudioBuffer(Buffer.from(samples.buffer, samples.byteOffset, samples.byteLength), {
      nbSamples: samples.length,
      format: AV_SAMPLE_FMT_S16,
      sampleRate: SAMPLE_RATE,
      channelLayout: AV_CHANNEL_LAYOUT_MONO,
      timeBase: { num: 1, den: SAMPLE_RATE },
      pts: BigInt(this.#position),
    });
    this.#position += samples.length;
    return frame;
  }
}
