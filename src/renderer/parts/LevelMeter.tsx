import type { ReactNode } from 'react';

export function LevelMeter({ label, level }: { label: string; level: number }): ReactNode {
  return (
    <span className="level" title={label}>
      <meter className="visually-hidden" aria-label={label} value={level.toFixed(2)} />
      <span style={{ transform: `scaleX(${level})` }} />
    </span>
  );
}
