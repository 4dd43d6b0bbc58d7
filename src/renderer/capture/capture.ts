import { toSamples } from '../../shared/audio.ts';
import type { Chunk } from './chunk.ts';
import { takeGraph } from './graph.ts';
import { openMicrophone } from './sources.ts';

export interface CaptureState {
  /** `silent`: the device is there and sends only zeros, or the audio has stalled. */
  mic: 'opening' | 'live' | 'silent' | 'denied' | 'missing';
  system: 'off' | 'opening' | 'live' | 'unavailable';
  /** From 0 to 1, on a scale of decibels. */
  micLevel: number;
  systemLevel: number;
}

export const NOT_CAPTURING: CaptureState = { mic: 'opening', system: 'off', micLevel: 0, systemLevel: 0 };

interface Listeners {
  onAudio?(audio: Omit<Chunk, 'flushed'>): void;
  onChange(change: Partial<CaptureState>): void;
}

const INPUTS = { mic: 0, system: 1 };
type Input = keyof typeof INPUTS;

const SILENT_AFTER_MS = 4000;
const FLUSH_TIMEOUT_MS = 250;
const QUIETEST_DB = -60;

const peakOf = (samples: Int16Array | null): number =>
  samples?.reduce((peak, sample) => Math.max(peak, Math.abs(sample)), 0) ?? 0;
const levelOf = (peak: number): number => Math.max(0, 1 - (20 * Math.log10(peak / 0x8000)) / QUIETEST_DB);
const release = (stream: MediaStream): void => stream.getTracks().forEach((track) => track.stop());

/** The microphone and the system's sound, as two aligned channels. It outlives any one device. */
export class Capture {
  readonly #context: AudioContext;
  readonly #processor: Promise<AudioWorkletNode>;
  readonly #listeners: Listeners;
  readonly #sources = new Map<Input, MediaStreamAudioSourceNode>();
  /** The newest request for each input. An older one that answers late is let go. */
  readonly #requests = new Map<Input, Promise<MediaStream>>();
  readonly #flushes: (() => void)[] = [];
  #microphoneId: string | null;
  #zeroSamples = 0;
  #stallTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(microphoneId: string | null, listeners: Listeners) {
    ({ context: this.#context, processor: this.#processor } = takeGraph());
    this.#listeners = listeners;
    this.#microphoneId = microphoneId;
    navigator.mediaDevices.addEventListener('devicechange', this.#reopenMicrophone);
    // Chromium suspends a context whose output device is unplugged.
    this.#context.onstatechange = () => this.#context.state === 'suspended' && this.#context.resume();
    this.switchMicrophone(microphoneId);
    void this.#context.resume();
    void this.#processor.then((processor) => {
      processor.port.onmessage = ({ data }: MessageEvent<Chunk>) => this.#receive(data);
      // Its output is silence. Only a connected node is sure to be run.
      processor.connect(this.#context.destination);
    });
  }

  switchMicrophone(microphoneId: string | null): void {
    this.#microphoneId = microphoneId;
    this.#attach('mic', openMicrophone(microphoneId), this.#reopenMicrophone, (error) => ({
      mic: error.name === 'NotAllowedError' ? 'denied' : 'missing',
    }));
  }

  addSystemAudio(stream: Promise<MediaStream>, onEnded: () => void): void {
    this.#listeners.onChange({ system: 'opening' });
    this.#attach('system', stream, onEnded, () => ({ system: 'unavailable' }));
  }

  dropSystemAudio(): void {
    this.#requests.delete('system');
    this.#detach('system');
    this.#listeners.onChange({ system: 'off' });
  }

  /** Resolves once every sample so far has gone to `onAudio`. */
  flush(): Promise<void> {
    return new Promise((resolve) => {
      this.#flushes.push(resolve);
      // A stalled audio device must not keep the user from stopping.
      setTimeout(resolve, FLUSH_TIMEOUT_MS);
      void this.#processor.then(({ port }) => port.postMessage('flush'));
    });
  }

  close(): void {
    navigator.mediaDevices.removeEventListener('devicechange', this.#reopenMicrophone);
    this.#requests.clear();
    for (const input of this.#sources.keys()) this.#detach(input);
    void this.#processor.then(({ port }) => {
      port.onmessage = null;
      clearTimeout(this.#stallTimer);
      return this.#context.close();
    });
  }

  readonly #reopenMicrophone = (): void => this.switchMicrophone(this.#microphoneId);

  #attach(
    input: Input,
    request: Promise<MediaStream>,
    onEnded: () => void,
    failure: (error: Error) => Partial<CaptureState>,
  ): void {
    this.#requests.set(input, request);
    const isWanted = (): boolean => this.#requests.get(input) === request;
    Promise.all([request, this.#processor])
      .then(([stream, processor]) => {
        if (!isWanted()) return release(stream);
        const source = this.#context.createMediaStreamSource(stream);
        this.#detach(input);
        this.#sources.set(input, source);
        source.connect(processor, 0, INPUTS[input]);
        stream.getAudioTracks()[0]!.addEventListener('ended', onEnded);
        this.#listeners.onChange({ [input]: 'live' });
        this.#awaitAudio();
      })
      .catch((error: Error) => {
        if (!isWanted()) return;
        this.#detach(input);
        this.#listeners.onChange(failure(error));
      });
  }

  #detach(input: Input): void {
    const source = this.#sources.get(input);
    if (!source) return;
    source.disconnect();
    release(source.mediaStream);
    this.#sources.delete(input);
  }

  /** A context can stall, or never start. A microphone that is refused or missing has its own warning. */
  #awaitAudio(): void {
    clearTimeout(this.#stallTimer);
    const warn = (): void => this.#listeners.onChange({ mic: 'silent', micLevel: 0, systemLevel: 0 });
    this.#stallTimer = setTimeout(() => this.#sources.has('mic') && warn(), SILENT_AFTER_MS);
  }

  #receive({ mic, system, capturedAt, flushed }: Chunk): void {
    if (mic.length > 0) this.#listeners.onAudio?.({ mic, system, capturedAt });
    if (flushed) return this.#flushes.shift()?.();
    this.#awaitAudio();
    const micPeak = peakOf(mic);
    const hasMicrophone = this.#sources.has('mic');
    this.#zeroSamples = hasMicrophone && micPeak === 0 ? this.#zeroSamples + mic.length : 0;
    this.#listeners.onChange({
      micLevel: levelOf(micPeak),
      systemLevel: levelOf(peakOf(system)),
      ...(hasMicrophone && { mic: this.#zeroSamples < toSamples(SILENT_AFTER_MS) ? 'live' : 'silent' }),
    });
  }
}
