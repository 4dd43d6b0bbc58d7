import { AudioLines, FileDown, Mic, Sparkles } from 'lucide-react';
import type { ReactNode } from 'react';
import { isLive } from '../../shared/activity.ts';
import { Button } from '../parts/Button.tsx';
import { EmptyState } from '../parts/EmptyState.tsx';
import { startRecording } from '../recording/controls.ts';
import { Keys } from '../parts/Keys.tsx';
import { useApp } from '../state/app.ts';
import { useStrings } from '../strings/index.ts';
import { importSample, pickImports } from './imports.ts';

export function Home(): ReactNode {
  const t = useStrings();
  const isEmpty = useApp((state) => state.meetings.length === 0);
  const live = useApp((state) => isLive(state.recording));
  const working = useApp((state) => state.host.shortcuts);
  const accelerators = useApp((state) => state.settings.shortcuts);
  const shortcuts = (['toggleRecording', 'summarizeClipboard'] as const).filter(
    (name) => working?.[name].state === 'active',
  );

  return (
    <div className="screen home">
      <h1 className="visually-hidden">Jiyao</h1>
      <EmptyState
        icon={AudioLines}
        title={isEmpty ? t.library.firstTitle : t.library.homeTitle}
        hint={t.library.homeHint}
      >
        <Button look="primary" icon={Mic} disabled={live} onClick={() => void startRecording()}>
          {t.recording.start}
        </Button>
        <Button icon={FileDown} onClick={pickImports}>
          {t.library.import}
        </Button>
        {isEmpty && (
          <Button icon={Sparkles} onClick={() => void importSample()}>
            {t.welcome.sample}
          </Button>
        )}
      </EmptyState>
      <ul className="home-keys">
        {shortcuts.map((name) => (
          <li key={name}>
            {t.shortcuts[name]}
            <Keys accelerator={accelerators[name]} />
          </li>
        ))}
      </ul>
    </div>
  );
}
