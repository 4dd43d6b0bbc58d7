import { AV_CHANNEL_LAYOUT_MONO, AV_SAMPLE_FMT_S16, FF_ENCODER_LIBOPUS } from 'node-av/constants';
import {
  Codec,
  CodecContext,
  FFmpegError,
  FormatContext,
  Frame,
  Packet,
  Rational,
  type Stream,
} from 'node-av/lib';
import { SAMPLE_RATE, toMs } from '../../shared/audio.ts';
import { JiyaoError } from '../../shared/errors.ts';
import { probe } from './media-decoder.ts';

const FRAME_SAMPLES = SAMPLE_RATE / 50;
const TIME_BASE = new Rational(1, SAMPLE_RATE);

const check = (status: number): void => FFmpegError.throwIfError(status);

function openEncoder(): CodecContext {
  const codec = Codec.findEncoderByName(FF_ENCODER_LIBOPUS)!;
  const encoder = new CodecContext();
  encoder.allocContext3(codec);
  encoder.sampleFormat = AV_SAMPLE_FMT_S16;
  encoder.sampleRate = SAMPLE_RATE;
  encoder.channelLayout = AV_CHANNEL_LAYOUT_MONO;
  encoder.timeBase = TIME_BASE;
  encoder.bitRate = 32_000n;
  // The transform coder alone is several times faster than the speech coder, and as clear at this rate.
  encoder.setOption('application', 'lowdelay');
  encoder.setOption('compression_level', '3');
  check(encoder.open2Sync(codec, null));
  return encoder;
}

/**
 * Writes 16 kHz mono as Ogg Opus, about 14 MB an hour. It cuts the frames itself: node-av's `Encoder` does that by
 * writing into `frame.data`, which in Electron is a copy, and so encodes whatever the memory held.
 */
export class OpusWriter {
  readonly #encoder = openEncoder();
  readonly #output = new FormatContext();
  readonly #packet = new Packet();
  readonly #frame = new Int16Array(FRAME_SAMPLES);
  readonly #path: string;
  readonly #stream: Stream;
  #position = 0;

  constructor(path: string) {
    this.#path = path;
    this.#packet.alloc();
    check(this.#output.allocOutputContext2(null, 'ogg', path));
    this.#stream = this.#output.newStream(null);
    check(this.#stream.codecpar.fromContext(this.#encoder));
    check(this.#output.openOutputSync());
    check(this.#output.writeHeaderSync(null));
  }

  /** Null ends the file. */
  write(samples: Int16Array | null): void {
    try {
      if (samples) this.#take(samples);
      else this.#finish();
    } catch (cause) {
      throw new JiyaoError('cannot-compress', 'The audio could not be compressed. Is the disk full?', {
        cause,
      });
    }
  }

  close(): void {
    this.#output.closeOutputSync();
    this.#output.freeContext();
    this.#encoder.freeContext();
    this.#packet.free();
  }

  #take(samples: Int16Array): void {
    for (let at = 0; at < samples.length;) {
      const filled = this.#position % FRAME_SAMPLES;
      const part = samples.subarray(at, at + FRAME_SAMPLES - filled);
      this.#frame.set(part, filled);
      at += part.length;
      this.#position += part.length;
      if (filled + part.length === FRAME_SAMPLES) this.#encodeFrame();
    }
  }

  #encodeFrame(): void {
    const frame = Frame.fromAudioBuffer(Buffer.from(this.#frame.buffer), {
      nbSamples: FRAME_SAMPLES,
      format: AV_SAMPLE_FMT_S16,
      sampleRate: SAMPLE_RATE,
      channelLayout: AV_CHANNEL_LAYOUT_MONO,
      timeBase: TIME_BASE,
      pts: BigInt(this.#position - FRAME_SAMPLES),
    });
    this.#send(frame);
    frame.free();
  }

  #send(frame: Frame | null): void {
    check(this.#encoder.sendFrameSync(frame));
    while (this.#encoder.receivePacketSync(this.#packet) >= 0) {
      this.#packet.rescaleTs(TIME_BASE, this.#stream.timeBase);
      check(this.#output.writeFrameSync(this.#packet));
      this.#packet.unref();
    }
  }

  #finish(): void {
    // The encoder takes only full frames.
    this.#take(new Int16Array((FRAME_SAMPLES - (this.#position % FRAME_SAMPLES)) % FRAME_SAMPLES));
    this.#send(null);
    check(this.#output.writeTrailerSync());
    this.close();
    // The last pages are written on closing, where errors are lost. So the file itself is asked.
    if ((probe(this.#path).durationMs ?? 0) < toMs(this.#position)) throw new Error('The end is missing.');
  }
}
