import { SearchX } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import { formatClock } from '../../shared/clock.ts';
import type { SearchHit } from '../../shared/meeting.ts';
import { EmptyState } from '../parts/EmptyState.tsx';
import { send } from '../state/core.ts';
import { attempt } from '../state/toasts.ts';
import { showMeeting, useView } from '../state/view.ts';
import { formatDay } from '../strings/formats.ts';
import { useStrings } from '../strings/index.ts';

const TYPING_PAUSE_MS = 80;

function Hit({ hit }: { hit: SearchHit }): ReactNode {
  const t = useStrings();
  return (
    <li className="hit">
      <h2>
        <span className="one-line">{hit.title || t.meeting.untitled}</span>
        <small>{formatDay(hit.date)}</small>
      </h2>
      {hit.matches.map(({ place, segmentId, startMs, snippet }, index) => (
        <button key={index} className="hit-match" onClick={() => showMeeting(hit.id, segmentId)}>
          <small>
            {place === 'segment' && startMs !== null ? formatClock(startMs) : t.library.places[place]}
          </small>
          <span>
            {snippet.map(({ text, highlighted }, part) =>
              highlighted ? <mark key={part}>{text}</mark> : text,
            )}
          </span>
        </button>
      ))}
    </li>
  );
}

export function SearchResults(): ReactNode {
  const t = useStrings().library;
  const query = useView((state) => state.query);
  const [found, setFound] = useState<{ query: string; hits: SearchHit[] } | null>(null);

  useEffect(() => {
    let current = true;
    const find = async (): Promise<void> => {
      const hits = await send('meetings.search', { query });
      if (current) setFound({ query, hits });
    };
    const timer = setTimeout(() => void attempt(find), TYPING_PAUSE_MS);
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [query]);

  if (!found) return <div className="screen" aria-busy />;
  return (
    <div className="screen">
      <div className="page">
        <h1 className={found.hits.length > 0 ? 'page-title' : 'visually-hidden'} aria-live="polite">
          {t.found(found.hits.length, found.query)}
        </h1>
        <ul>
          {found.hits.map((hit) => (
            <Hit key={hit.id} hit={hit} />
          ))}
        </ul>
      </div>
      {found.hits.length === 0 && (
        <EmptyState icon={SearchX} title={t.notFound(found.query)} hint={t.notFoundHint} />
      )}
    </div>
  );
}
