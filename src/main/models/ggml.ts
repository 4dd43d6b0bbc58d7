/** The constants of whisper.cpp's and llama.cpp's file formats. */

export const WHISPER_MAGIC = 0x67676d6c;
export const WHISPER_ENGLISH_VOCABULARY = 51864;

export const GGUF_MAGIC = 0x46554747;
export const GGUF_ALIGNMENT = 32;
export const GGUF_TYPE = { uint32: 4, int32: 5, float32: 6, boolean: 7, string: 8, array: 9 };

/** For each `ggml_type`: the values in a block, and the block's bytes. */
// prettier-ignore
const BLOCKS: Record<number, [number, number]> = {
  0: [1, 4], 1: [1, 2], 2: [32, 18], 3: [32, 20], 6: [32, 22], 7: [32, 24], 8: [32, 34],
  10: [256, 84], 11: [256, 110], 12: [256, 144], 13: [256, 176], 14: [256, 210],
  16: [256, 66], 17: [256, 74], 18: [256, 98], 19: [256, 50], 20: [32, 18], 21: [256, 110],
  22: [256, 82], 23: [256, 136], 29: [256, 56], 30: [1, 2], 39: [32, 17],
};

export const valueCount = (shape: number[]): number => shape.reduce((product, size) => product * size, 1);

/** Zero for a type that is not listed. */
export function tensorBytes(type: number, values: number): number {
  const [blockValues, blockBytes] = BLOCKS[type] ?? [1, 0];
  return (values / blockValues) * blockBytes;
}
