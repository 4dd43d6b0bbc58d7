import type { ReactNode } from 'react';
import { useApp } from '../state/app.ts';

const MAC_KEYS: Record<string, string> = {
  CommandOrControl: '⌘',
  Command: '⌘',
  Control: '⌃',
  Alt: '⌥',
  Shift: '⇧',
};
const OTHER_KEYS: Record<string, string> = { CommandOrControl: 'Ctrl', Control: 'Ctrl' };

/** An Electron accelerator, as the keyboard shows it. */
export function Keys({ accelerator }: { accelerator: string }): ReactNode {
  const names = useApp((state) => state.host.platform) === 'darwin' ? MAC_KEYS : OTHER_KEYS;
  return (
    <span className="keys">
      {accelerator.split('+').map((key) => (
        <kbd key={key}>{names[key] ?? key}</kbd>
      ))}
    </span>
  );
}
