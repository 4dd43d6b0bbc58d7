import { Eraser } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Segment } from '../../../shared/meeting.ts';
import { openDialog } from './open-dialog.ts';
import { MenuItem } from '../../parts/Menu.tsx';
import { useStrings } from '../../strings/index.ts';

/** The menu entry that opens the dialog, on one line if it is given. */
export function EraseEntry({ line, disabled }: { line?: Segment; disabled: boolean }): ReactNode {
  const t = useStrings().storage;
  return (
    <MenuItem
      icon={Eraser}
      label={line ? t.eraseLine : t.eraseStretch}
      disabled={disabled}
      onSelect={() => openDialog({ kind: 'erase', line })}
    />
  );
}
