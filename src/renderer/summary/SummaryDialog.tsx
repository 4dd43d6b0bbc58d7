import { useEffect, useEffectEvent, useState, type ReactNode } from 'react';
import { Dialog } from '../parts/Dialog.tsx';
import { act, copy } from '../state/actions.ts';
import { send } from '../state/core.ts';
import { attempt } from '../state/toasts.ts';
import { useStrings } from '../strings/index.ts';
import { SummaryPanel } from './SummaryPanel.tsx';

/** A browser's stand-in for the summary window. */
export function SummaryDialog({ onClose }: { onClose(): void }): ReactNode {
  const t = useStrings();
  const [started, setStarted] = useState(false);
  const onStart = useEffectEvent((worked: boolean) => (worked ? setStarted(true) : onClose()));

  useEffect(() => {
    const start = async (): Promise<void> =>
      send('summary.start', { text: await navigator.clipboard.readText() });
    void attempt(start).then((worked) => onStart(worked));
    return () => void act('summary.cancel', {});
  }, []);

  return (
    started && (
      <Dialog label={t.summary.name} onClose={onClose}>
        <SummaryPanel onCopy={copy} onClose={onClose} />
      </Dialog>
    )
  );
}
