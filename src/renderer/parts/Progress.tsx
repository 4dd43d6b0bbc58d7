import type { ReactNode } from 'react';

/** `value` is from 0 to 1, or null where it is not known. */
export function Progress({ label, value }: { label: string; value: number | null }): ReactNode {
  return (
    <progress
      key={String(value === null)}
      className="progress"
      aria-label={label}
      value={value ?? undefined}
    />
  );
}
