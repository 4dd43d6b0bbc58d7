export const PROCESSOR_NAME = 'jiyao-capture';

/** From the worklet: equal lengths of both channels, cut by one clock. */
export interface Chunk {
  mic: Int16Array<ArrayBuffer>;
  system: Int16Array<ArrayBuffer> | null;
  /** The time of day on the audio thread, which a busy page does not hold up. */
  capturedAt: number;
  /** This chunk answers a request to flush, and may be short. */
  flushed: boolean;
}
