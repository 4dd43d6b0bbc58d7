/** All audio inside Jiyao is mono at this rate, which is what Whisper reads. */
export const SAMPLE_RATE = 16_000;

export const toMs = (samples: number): number => Math.round((samples * 1000) / SAMPLE_RATE);
export const toSamples = (ms: number): number => Math.round((ms * SAMPLE_RATE) / 1000);
