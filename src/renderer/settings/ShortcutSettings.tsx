import { X } from 'lucide-react';
import { useState, type KeyboardEvent, type ReactNode } from 'react';
import type { HostInfo } from '../../shared/contract.ts';
import type { ShortcutName } from '../../shared/settings.ts';
import { Button, IconButton } from '../parts/Button.tsx';
import { CopyButton } from '../parts/CopyButton.tsx';
import { setPreference } from '../state/actions.ts';
import { useApp } from '../state/app.ts';
import { useStrings } from '../strings/index.ts';
import { Keys } from '../parts/Keys.tsx';
import { Group, Row } from './rows.tsx';

const IN_WINDOW = [
  ['search', 'CommandOrControl+K'],
  ['ask', 'CommandOrControl+J'],
  ['undo', 'CommandOrControl+Z'],
  ['settings', 'CommandOrControl+,'],
  ['line', '↑+↓'],
  ['correct', 'Enter'],
  ['play', 'Space'],
] as const;

/** Null until the keys make a shortcut that would not swallow ordinary typing. */
function acceleratorOf({ code, key, ctrlKey, altKey, shiftKey, metaKey }: KeyboardEvent): string | null {
  const letter = /^[a-z]$/i.test(key) ? key.toUpperCase() : undefined;
  const name = letter ?? /^(?:Key|Digit|Arrow)?([A-Z\d]|F\d+|Space|Up|Down|Left|Right)$/.exec(code)?.[1];
  if (!name || !(ctrlKey || altKey || metaKey || /^F\d/.test(name))) return null;
  const meta = useApp.getState().host.platform === 'darwin' ? 'Command' : 'Super';
  return [metaKey && meta, ctrlKey && 'Control', altKey && 'Alt', shiftKey && 'Shift', name]
    .filter(Boolean)
    .join('+');
}

function GlobalShortcut(props: {
  name: ShortcutName;
  status: NonNullable<HostInfo['shortcuts']>[ShortcutName];
}): ReactNode {
  const { name, status } = props;
  const t = useStrings();
  const shortcuts = useApp((state) => state.settings.shortcuts);
  const [listening, setListening] = useState(false);
  const set = (accelerator: string): void =>
    void setPreference({ shortcuts: { ...shortcuts, [name]: accelerator } });

  function onKey(event: KeyboardEvent): void {
    if (!listening || event.key === 'Tab') return;
    event.preventDefault();
    const accelerator = acceleratorOf(event);
    if (accelerator) set(accelerator);
    if (accelerator || event.key === 'Escape') setListening(false);
  }

  return (
    <div className="shortcut">
      <Row label={t.shortcuts[name]}>
        <Button
          aria-label={t.shortcuts.change(t.shortcuts[name], shortcuts[name])}
          aria-pressed={listening}
          onClick={() => setListening(true)}
          onBlur={() => setListening(false)}
          onKeyDown={onKey}
        >
          {listening ? (
            t.shortcuts.press
          ) : shortcuts[name] ? (
            <Keys accelerator={shortcuts[name]} />
          ) : (
            t.shortcuts.off
          )}
        </Button>
        <IconButton
          icon={X}
          label={`${t.settings.turnOff}: ${t.shortcuts[name]}`}
          disabled={!shortcuts[name]}
          onClick={() => set('')}
        />
      </Row>
      {(status.state === 'taken' || status.state === 'unconfirmed') && (
        <div className="shortcut-help" role="alert">
          <p>{t.shortcuts[status.state]}</p>
          <code>{status.command}</code>
          <CopyButton text={status.command} />
        </div>
      )}
    </div>
  );
}

export function ShortcutSettings(): ReactNode {
  const t = useStrings().shortcuts;
  const states = useApp((state) => state.host.shortcuts);
  return (
    <>
      <Group title={t.global}>
        {states ? (
          (['toggleRecording', 'summarizeClipboard'] as const).map((name) => (
            <GlobalShortcut key={name} name={name} status={states[name]} />
          ))
        ) : (
          <Row label={t.desktopOnly} />
        )}
      </Group>
      <Group title={t.inWindow}>
        {IN_WINDOW.map(([name, accelerator]) => (
          <Row key={name} label={t.local[name]}>
            <Keys accelerator={accelerator} />
          </Row>
        ))}
      </Group>
    </>
  );
}
