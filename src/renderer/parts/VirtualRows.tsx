import { useVirtualizer } from '@tanstack/react-virtual';
import { useState, type ReactNode } from 'react';

interface VirtualRowsProps<Row> {
  rows: Row[];
  label: string;
  className: string;
  /** Stays above the rows. */
  head?: ReactNode;
  children(row: Row, index: number): ReactNode;
}

const ROW_HEIGHT = 52;

/** A scrolling region that draws only the rows in view. */
export function VirtualRows<Row>({
  rows,
  label,
  className,
  head,
  children,
}: VirtualRowsProps<Row>): ReactNode {
  const [scroller, setScroller] = useState<HTMLElement | null>(null);
  // oxlint-disable-next-line react/incompatible-library -- no compiler memoizes this component
  const virtual = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller,
    estimateSize: () => ROW_HEIGHT,
    overscan: 8,
  });
  const shown = virtual.getVirtualItems();
  return (
    <section ref={setScroller} className={className} aria-label={label} tabIndex={0}>
      {head}
      <div style={{ minHeight: virtual.getTotalSize(), paddingTop: shown[0]?.start }}>
        {shown.map(({ index, key }) => (
          <div key={key} ref={virtual.measureElement} data-index={index}>
            {children(rows[index]!, index)}
          </div>
        ))}
      </div>
    </section>
  );
}
