import { useEffect, useState, type ReactNode } from 'react';
import { Capture, NOT_CAPTURING } from '../capture/capture.ts';
import { useMicrophones } from '../capture/microphones.ts';
import { Button } from '../parts/Button.tsx';
import { LevelMeter } from '../parts/LevelMeter.tsx';
import { useApp } from '../state/app.ts';
import { useStrings } from '../strings/index.ts';
import { Row } from './rows.tsx';
import { Setting } from './Setting.tsx';

/** About −36 dB: a voice, and not the room. */
const VOICE_LEVEL = 0.4;
/** A closed window only hides, and must not keep the microphone open. */
const LONGEST_TEST_MS = 30_000;

export function MicrophoneRows(): ReactNode {
  const t = useStrings();
  const microphoneId = useApp((state) => state.settings.microphoneId);
  const [testing, setTesting] = useState(false);
  const [{ mic, micLevel, heard }, setTest] = useState({ ...NOT_CAPTURING, heard: false });
  const microphones = useMicrophones(mic).map(({ deviceId, label }) => [deviceId, label] as const);
  const isAway = microphoneId !== null && !microphones.some(([id]) => id === microphoneId);

  useEffect(() => {
    if (!testing) return;
    let test = { ...NOT_CAPTURING, heard: false };
    const capture = new Capture(microphoneId, {
      onChange: (change) =>
        setTest((test = { ...test, ...change, heard: test.heard || test.micLevel > VOICE_LEVEL })),
    });
    const timer = setTimeout(() => setTesting(false), LONGEST_TEST_MS);
    return () => {
      clearTimeout(timer);
      capture.close();
    };
  }, [testing, microphoneId]);

  const failed = mic !== 'live' && mic !== 'opening';
  const verdict = heard
    ? t.microphone.works
    : failed
      ? t.microphone[mic]
      : testing
        ? t.microphone.speak
        : t.microphone.testHint;
  return (
    <>
      <Setting
        name="microphoneId"
        choices={[
          [null, t.settings.systemDefault],
          ...microphones,
          ...(isAway ? [[microphoneId, t.microphone.away] as const] : []),
        ]}
      />
      <div aria-live="polite">
        <Row label={t.microphone.test} hint={verdict}>
          {testing && <LevelMeter label={t.recording.micLevel} level={micLevel} />}
          <Button onClick={() => setTesting(!testing)}>
            {testing ? t.microphone.endTest : t.microphone.startTest}
          </Button>
        </Row>
      </div>
    </>
  );
}
