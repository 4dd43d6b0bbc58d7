import { Encoder, Muxer } from 'node-av/api';
import { AV_CHANNEL_LAYOUT_MONO, AV_SAMPLE_FMT_S16, FF_ENCODER_LIBOPUS } from 'node-av/constants';
import { Frame } from 'node-av/lib';
import { SAMPLE_RATE, toMs } from '../../shared/audio.ts';
import { JiyaoError } from '../../shared/errors.ts';
import { probe } from './media-decoder.ts';

const FRAME_SAMPLES = SAMPLE_RATE / 50;

/** Writes 16 kHz mono as Ogg Opus, about 14 MB an hour. */
export class OpusWriter {
  readonly #encoder = Encoder.createSync(FF_ENCODER_LIBOPUS, {
    bitrate: 32_000,
    // Not as `options`: opening the codec frees their dictionary, and the garbage collector then frees it again.
    configure: (context) => {
      // The transform coder alone is several times faster than the speech coder, and as clear at this rate.
      context.setOption('application', 'lowdelay');
      context.setOption('compression_level', '3');
    },
  });
  readonly #path: string;
  readonly #output: Muxer;
  readonly #stream: number;
  #position = 0;

  constructor(path: string) {
    this.#path = path;
    this.#output = Muxer.openSync(path, { format: 'ogg', exitOnError: true });
    this.#stream = this.#output.addStream(this.#encoder);
  }

  /** Null ends the file. */
  write(samples: Int16Array | null): void {
    try {
      if (samples) this.#encode(samples);
      else this.#finish();
    } catch (cause) {
      throw new JiyaoError('cannot-compress', 'The audio could not be compressed. Is the disk full?', {
        cause,
      });
    }
  }

  close(): void {
    this.#output.closeSync();
    this.#encoder.close();
  }

  #encode(samples: Int16Array | null): void {
    const frame = samples && this.#frameOf(samples);
    for (const packet of this.#encoder.packetsSync(frame)) {
      this.#output.writePacketSync(packet, this.#stream);
      packet?.free();
    }
    frame?.free();
  }

  #finish(): void {
    // The encoder drops a last frame that is not full.
    const rest = this.#position % FRAME_SAMPLES;
    if (rest > 0) this.#encode(new Int16Array(FRAME_SAMPLES - rest));
    this.#encode(null);
    this.close();
    // The last pages are written on closing, where the muxer ignores errors. So the file itself is asked.
    if ((probe(this.#path).durationMs ?? 0) < toMs(this.#position)) throw new Error('The end is missing.');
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
