/** The parts that Jiyao uses; the package ships no types. */
declare module 'sherpa-onnx-node' {
  export interface Vad {
    acceptWaveform(samples: Float32Array): void;
    isDetected(): boolean;
    clear(): void;
  }

  interface Stream {
    acceptWaveform(audio: { samples: Float32Array; sampleRate: number }): void;
    inputFinished(): void;
  }

  export interface SpeakerEmbeddingExtractor {
    createStream(): Stream;
    /** Electron forbids external buffers, so the type allows only `false`. */
    compute(stream: Stream, enableExternalBuffer: false): Float32Array;
  }

  const sherpa: {
    Vad: new (config: object, bufferSeconds: number) => Vad;
    SpeakerEmbeddingExtractor: new (config: object) => SpeakerEmbeddingExtractor;
  };
  export default sherpa;
}
