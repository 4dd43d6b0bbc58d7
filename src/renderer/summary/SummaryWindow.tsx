import { useEffect, type ReactNode } from 'react';
import { Toasts } from '../parts/Toasts.tsx';
import { send } from '../state/core.ts';
import { SummaryPanel } from './SummaryPanel.tsx';

const close = (): void => void send('host.closeSummary', {});

/** The small window that the shortcut opens. */
export function SummaryWindow(): ReactNode {
  useEffect(() => {
    const onKey = ({ key }: KeyboardEvent): void => void (key === 'Escape' && close());
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, []);
  return (
    <main className="summary-window">
      <SummaryPanel onClose={close} />
      <Toasts />
    </main>
  );
}
