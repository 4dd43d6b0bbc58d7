import type { ReactNode } from 'react';
import type { MeetingHeader } from '../../shared/meeting.ts';
import { useOpenItems } from './open-items.ts';
import { useStrings } from '../strings/index.ts';
import { TaskRow } from './TaskRow.tsx';

/** A meeting opens with what the earlier ones of its series left open. */
export function StillOpen({ meeting: { id, title, tags, state } }: { meeting: MeetingHeader }): ReactNode {
  const t = useStrings().tasks;
  const items = useOpenItems({ meetingId: id, key: [title, ...tags].join() });
  if (!items?.length) return null;
  return (
    <details className="still-open" open={state === 'recording'}>
      <summary className="section-title">{t.stillOpen(items.filter(({ done }) => !done).length)}</summary>
      {items.map((item) => (
        <TaskRow key={item.id} item={item} showOwner />
      ))}
    </details>
  );
}
