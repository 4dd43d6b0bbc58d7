import { useEffect, useState, type ReactNode } from 'react';
import { Button } from '../parts/Button.tsx';
import { act } from '../state/actions.ts';
import { send } from '../state/core.ts';
import { attempt } from '../state/toasts.ts';
import { useStrings } from '../strings/index.ts';
import { MicrophoneRows } from './MicrophoneRows.tsx';
import { FlagRow, Group, Row } from './rows.tsx';

function Voices(): ReactNode {
  const t = useStrings().settings;
  const [voices, setVoices] = useState<string[]>([]);
  useEffect(() => void attempt(async () => setVoices(await send('voices.list', {}))), []);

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
        <FlagRow name="systemAudio" label={t.systemAudio} hint={t.systemAudioHint} />
        <FlagRow name="recordOnly" label={t.recordOnly} hint={t.recordOnlyHint} />
      </Group>
      <Group title={t.voices}>
        <FlagRow name="rememberVoices" label={t.rememberVoices} hint={t.rememberVoicesHint} />
        <Voices />
      </Group>
    </>
  );
}
