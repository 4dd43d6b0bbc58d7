import './tasks.css';
import { CircleHelp } from 'lucide-react';
import type { ReactNode } from 'react';
import type { FoundItem } from '../../shared/ask.ts';
import { SourceLink } from '../parts/SourceLink.tsx';
import { act } from '../state/actions.ts';
import { dayIn, formatDate } from '../strings/formats.ts';
import { useStrings } from '../strings/index.ts';

export function TaskRow({ item, showOwner }: { item: FoundItem; showOwner: boolean }): ReactNode {
  const t = useStrings().item;
  const { id: itemId, kind, text, owner, due, done, source } = item;
  const tick = (checked: boolean): void =>
    void act('items.update', { meetingId: source.meetingId, itemId, change: { done: checked } });
  return (
    <div className={done ? 'task done' : 'task'}>
      {kind === 'todo' ? (
        <input
          type="checkbox"
          aria-label={t.done(text)}
          checked={done}
          onChange={(event) => tick(event.target.checked)}
        />
      ) : (
        <CircleHelp />
      )}
      <div>
        <p>{text}</p>
        <SourceLink source={source} />
      </div>
      {showOwner && owner && (
        <span className="chip">
          <span className="one-line">{owner}</span>
        </span>
      )}
      {due && <span className={!done && due < dayIn(0) ? 'chip warning' : 'chip'}>{formatDate(due)}</span>}
    </div>
  );
}
