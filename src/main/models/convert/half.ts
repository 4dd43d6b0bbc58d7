// IEEE 16-bit floats. A conversion needs tens of millions, and a general library doubled its time.

const single = new Float32Array(1);
const singleBits = new Uint32Array(single.buffer);
const LARGEST = 0x7bff;

/** The bits of the nearest finite half float. */
export function toHalf(value: number): number {
  single[0] = value;
  const sign = (singleBits[0]! >>> 16) & 0x8000;
  if (Math.abs(value) < 2 ** -14) return sign | Math.round(Math.abs(value) * 2 ** 24);
  const bits = singleBits[0]! & 0x7fffffff;
  const rounded = (bits + 0xfff + ((bits >> 13) & 1)) >>> 13;
  return sign | Math.min(LARGEST, rounded - ((127 - 15) << 10));
}

/** The value of each bit pattern of a finite half float. */
export const HALF_VALUES = Float32Array.from({ length: 1 << 16 }, (_, bits) => {
  const [exponent, fraction] = [(bits >> 10) & 31, bits & 1023];
  return (bits >> 15 ? -1 : 1) * (exponent ? (1024 + fraction) * 2 ** (exponent - 25) : fraction * 2 ** -24);
});
