import { SAMPLE_RATE } from '../../../shared/audio.ts';

/** The bins of Whisper's 400-point transform. */
export const FREQUENCY_BINS = 201;

// Slaney's scale is linear up to 1 kHz, which is 15 mel, and logarithmic above.
const LOG_STEP = Math.log(6.4) / 27;
const NYQUIST = SAMPLE_RATE / 2;
const TOP_MEL = 15 + Math.log(NYQUIST / 1000) / LOG_STEP;
const toHertz = (mel: number): number =>
  mel < 15 ? (mel * 1000) / 15 : 1000 * Math.exp((mel - 15) * LOG_STEP);

/** Triangular filters of equal area, one row for each band. */
export function melFilters(bands: number): Float32Array {
  const edge = (index: number): number => toHertz((TOP_MEL * index) / (bands + 1));
  return Float32Array.from({ length: bands * FREQUENCY_BINS }, (_, index) => {
    const band = Math.floor(index / FREQUENCY_BINS);
    const hertz = ((index % FREQUENCY_BINS) * NYQUIST) / (FREQUENCY_BINS - 1);
    const [low, middle, high] = [edge(band), edge(band + 1), edge(band + 2)];
    const height = Math.min((hertz - low) / (middle - low), (high - hertz) / (high - middle));
    return (Math.max(0, height) * 2) / (high - low);
  });
}
