import { useEffect, useState, type ReactNode } from 'react';
import { Button } from '../parts/Button.tsx';
import { act } from '../state/actions.ts';
import { useApp } from '../state/app.ts';
import { send } from '../state/core.ts';
import { attempt } from '../state/toasts.ts';
import { useStrings } from '../strings/index.ts';
import { MicrophoneRows } from './MicrophoneRows.tsx';
import { Group, Row } from './rows.tsx';
import { Setting, SettingsOf } from './Setting.tsx';

function Voices(): ReactNode {
  const t = useStrings().settings;
  const [voices, setVoices] = useState<string[]>([]);
  // Turning this off forgets them all.
  const remembers = useApp((state) => state.settings.rememberVoices);
  useEffect(() => void attempt(async () => setVoices(await send('voices.list', {}))), [remembers]);

  async function forget(name: string): Promise<void> {
    if (await act('voices.forget', { name })) setVoices((all) => all.filter((other) => other !== name));
  }

  return voices.map((name) => (
    <Row key={name} label={name}>
      <Button aria-label={`${t.forget} ${name}`} onClick={() => void forget(name)}>
        {t.forget}
      </Button>
    </Row>
  ));
}

export function RecordingSettings(): ReactNode {
  const t = useStrings().settings;
  return (
    <>
      <Group>
        <MicrophoneRows />
        <SettingsOf tab="recording" />
      </Group>
      <Group title={t.voices}>
        <Setting name="rememberVoices" />
        <Voices />
      </Group>
    </>
  );
}
