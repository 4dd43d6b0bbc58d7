import './summary.css';
import { BookmarkPlus, ClipboardX, Copy, TriangleAlert } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import type { TextSummary } from '../../shared/activity.ts';
import { Banner } from '../parts/Banner.tsx';
import { Button } from '../parts/Button.tsx';
import { EmptyState } from '../parts/EmptyState.tsx';
import { ProblemText } from '../parts/ProblemText.tsx';
import { RemoteSign } from '../parts/RemoteSign.tsx';
import { act } from '../state/actions.ts';
import { listen, send } from '../state/core.ts';
import { attempt } from '../state/toasts.ts';
import { useStrings } from '../strings/index.ts';

function useSummary(): TextSummary | null {
  const [summary, setSummary] = useState<TextSummary | null>(null);
  useEffect(() => {
    void attempt(async () => {
      const current = await send('summary.current', {});
      setSummary((newer) => newer ?? current);
    });
    return listen('summary.changed', setSummary);
  }, []);
  return summary;
}

function Answer({ summary }: { summary: TextSummary }): ReactNode {
  const t = useStrings().summary;
  const { state, text, keySentences, problem, problemCode } = summary;
  if (state === 'empty') return <EmptyState icon={ClipboardX} title={t.noText} hint={t.noTextHint} />;
  return (
    <>
      {problem && (
        <Banner
          icon={TriangleAlert}
          text={
            <>
              {state === 'failed' && `${t.modelFailed} `}
              <ProblemText problem={{ code: problemCode!, message: problem }} />
            </>
          }
        />
      )}
      {(text || state === 'writing') && (
        <p className={state === 'writing' ? 'summary-text streaming' : 'summary-text'}>
          {text || <span className="hint">{t.writing}</span>}
        </p>
      )}
      {keySentences.length > 0 && !['code', 'diff'].includes(summary.kind) && (
        <h2 className="section-title">{t.keySentences}</h2>
      )}
      <ul className="key-sentences">
        {keySentences.map((sentence, index) => (
          <li key={index}>{sentence}</li>
        ))}
      </ul>
    </>
  );
}

interface SummaryPanelProps {
  onCopy(text: string): Promise<void>;
  onClose(): void;
}

export function SummaryPanel({ onCopy, onClose }: SummaryPanelProps): ReactNode {
  const t = useStrings();
  const summary = useSummary();
  const [saved, setSaved] = useState<TextSummary | null>(null);
  const answer = summary?.text || summary?.keySentences.join('\n');
  const writing = !summary || summary.state === 'writing';

  return (
    <div className="summary-panel">
      <header>
        <h1>{t.summary.name}</h1>
        {summary?.remoteHost && <RemoteSign host={summary.remoteHost} />}
        {summary && summary.state !== 'empty' && <small>{t.summary.characters(summary.characters)}</small>}
      </header>
      <section
        className="summary-body"
        aria-label={t.meeting.summary}
        aria-live="polite"
        aria-busy={writing}
        tabIndex={0}
      >
        {summary && <Answer summary={summary} />}
      </section>
      <footer>
        <Button look="quiet" onClick={onClose}>
          {t.common.close}
          <kbd>Esc</kbd>
        </Button>
        <Button
          icon={BookmarkPlus}
          disabled={!answer || writing || saved === summary}
          onClick={() => void act('summary.save', {}).then((done) => done && setSaved(summary))}
        >
          {summary && saved === summary ? t.summary.saved : t.summary.save}
        </Button>
        <Button
          look="primary"
          icon={Copy}
          disabled={!answer}
          onClick={() => void attempt(() => onCopy(answer!))}
        >
          {t.common.copy}
        </Button>
      </footer>
    </div>
  );
}
