import './source-link.css';
import { Play } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Source } from '../../shared/ask.ts';
import { formatClock } from '../../shared/clock.ts';
import { showMeeting } from '../state/view.ts';
import { formatDay } from '../strings/formats.ts';
import { useStrings } from '../strings/index.ts';

/** Jumps to the moment. */
export function SourceLink({
  source: { meetingId, segmentId, title, date, startMs },
}: {
  source: Source;
}): ReactNode {
  const t = useStrings().meeting;
  return (
    <button className="source-link" onClick={() => showMeeting(meetingId, segmentId)}>
      <span className="one-line">{title || t.untitled}</span>
      <time>{formatDay(date)}</time>
      {startMs !== null && (
        <time>
          <Play />
          {formatClock(startMs)}
        </time>
      )}
    </button>
  );
}
