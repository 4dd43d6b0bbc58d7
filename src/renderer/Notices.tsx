import { Keyboard, Unplug } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Banner } from './parts/Banner.tsx';
import { Button } from './parts/Button.tsx';
import { RecordingNotices } from './recording/RecordingNotices.tsx';
import { useApp } from './state/app.ts';
import { useConnected } from './state/socket.ts';
import { showSettings, useView } from './state/view.ts';
import { LibraryBanner } from './library/LibraryBanner.tsx';
import { useStrings } from './strings/index.ts';

/** What the user must know on any screen. */
export function Notices(): ReactNode {
  const t = useStrings();
  const connected = useConnected();
  const taken = useApp(({ host }) =>
    Object.values(host.shortcuts ?? {}).some(({ state }) => state === 'taken'),
  );
  const inSettings = useView((state) => state.view.name === 'settings');
  const [dismissed, setDismissed] = useState(false);

  if (!connected) return <Banner icon={Unplug} tone="danger" text={t.common.disconnected} />;
  return (
    <>
      <RecordingNotices />
      <LibraryBanner />
      {taken && !dismissed && !inSettings && (
        <Banner icon={Keyboard} text={t.shortcuts.takenNotice} onDismiss={() => setDismissed(true)}>
          <Button onClick={() => showSettings('shortcuts')}>{t.shortcuts.fix}</Button>
        </Banner>
      )}
    </>
  );
}
