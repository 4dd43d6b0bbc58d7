import { z } from 'zod';
import { cannotConvert } from './checkpoint.ts';
import type { TensorPart } from './output.ts';

const positive = z.number().positive();
const RopeSettings = z.object({
  rope_type: z.string().optional(),
  type: z.string().optional(),
  rope_theta: positive.optional(),
  factor: positive.default(1),
  low_freq_factor: positive.default(1),
  high_freq_factor: positive.default(4),
  original_max_position_embeddings: positive.default(8192),
});

/** Version 5 of Transformers moved the first two into the third. */
export const RopeConfig = z.object({
  rope_theta: positive.default(10_000),
  rope_scaling: RopeSettings.nullish(),
  rope_parameters: RopeSettings.nullish(),
});

export interface Rope {
  base: number;
  /** What positions are divided by: the same for all frequencies, or one factor for each. */
  factor: number | Float32Array;
}

export function ropeOf(config: z.infer<typeof RopeConfig>, headSize: number): Rope {
  const settings = config.rope_parameters ?? config.rope_scaling ?? RopeSettings.parse({});
  const base = settings.rope_theta ?? config.rope_theta;
  const type = settings.rope_type ?? settings.type ?? 'default';
  if (type === 'default' || type === 'linear')
    return { base, factor: type === 'linear' ? settings.factor : 1 };
  if (type !== 'llama3')
    throw cannotConvert(`It uses "${type}" rope scaling. Use a GGUF file of this model.`);

  // Llama 3 leaves short wavelengths alone, stretches long ones fully, and blends in between.
  const { low_freq_factor: low, high_freq_factor: high } = settings;
  const factor = Float32Array.from({ length: headSize / 2 }, (_, index) => {
    const turns =
      settings.original_max_position_embeddings / (2 * Math.PI * base ** ((2 * index) / headSize));
    const kept = Math.min(1, Math.max(0, (turns - low) / (high - low)));
    return 1 / (kept + (1 - kept) / settings.factor);
  });
  return { base, factor };
}

/** Transformers rotates a head's first half against its second; llama.cpp rotates neighbouring rows. */
export function interleaveHalves(headSize: number, rowLength: number): NonNullable<TensorPart['reorder']> {
  return {
    groupLength: headSize * rowLength,
    apply(values) {
      const result = new Float32Array(values.length);
      for (let row = 0; row < values.length / rowLength; row++) {
        const inHead = row % headSize;
        const from = row - inHead + (inHead >> 1) + (inHead & 1) * (headSize / 2);
        result.set(values.subarray(from * rowLength, (from + 1) * rowLength), row * rowLength);
      }
      return result;
    },
  };
}
