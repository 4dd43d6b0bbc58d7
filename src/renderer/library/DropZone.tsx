import { FileDown } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import { EmptyState } from '../parts/EmptyState.tsx';
import { useStrings } from '../strings/index.ts';
import { importFiles } from './imports.ts';

/** The whole window takes dropped files. */
export function DropZone(): ReactNode {
  const t = useStrings().library;
  const [over, setOver] = useState(false);

  useEffect(() => {
    function onDrag(event: DragEvent): void {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      setOver(event.type === 'dragover');
      if (event.type === 'drop') void importFiles([...event.dataTransfer.files]);
    }
    const types = ['dragover', 'dragleave', 'drop'] as const;
    for (const type of types) addEventListener(type, onDrag);
    return () => types.forEach((type) => removeEventListener(type, onDrag));
  }, []);

  return (
    over && (
      <div className="drop-zone">
        <EmptyState icon={FileDown} title={t.dropTitle} hint={t.dropHint} />
      </div>
    )
  );
}
