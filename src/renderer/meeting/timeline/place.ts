import type { CSSProperties } from 'react';

/** Puts an element at a moment of the timeline. */
export const leftAt = (ms: number, totalMs: number): CSSProperties => ({
  left: `${Math.min(1, ms / totalMs) * 100}%`,
});
