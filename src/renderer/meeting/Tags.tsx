import { Plus, X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { MeetingHeader } from '../../shared/meeting.ts';
import { focusAtEnd, isEnter, isEscape, splitList } from '../parts/draft.ts';
import { useStrings } from '../strings/index.ts';
import { changeMeeting, rememberMeeting } from './edits.ts';

export function Tags({ meeting: { id, tags } }: { meeting: MeetingHeader }): ReactNode {
  const t = useStrings().meeting;
  const [adding, setAdding] = useState(false);

  function save(changed: string[]): void {
    rememberMeeting(id, { tags });
    void changeMeeting(id, { tags: [...new Set(changed)] });
  }

  function add(field: HTMLInputElement): void {
    const added = splitList(field.value.replaceAll('#', ''));
    field.value = '';
    if (added.length > 0) save([...tags, ...added]);
  }

  return (
    <>
      {tags.map((tag) => (
        <button
          key={tag}
          className="chip"
          aria-label={t.removeTag(tag)}
          onClick={() => save(tags.filter((other) => other !== tag))}
        >
          <span className="one-line">#{tag}</span>
          <X />
        </button>
      ))}
      {adding ? (
        <input
          ref={focusAtEnd}
          className="tag-input"
          aria-label={t.addTag}
          maxLength={60}
          onBlur={(event) => {
            add(event.target);
            setAdding(false);
          }}
          onKeyDown={(event) => {
            if (isEnter(event)) add(event.currentTarget);
            if (!isEscape(event)) return;
            event.currentTarget.value = '';
            event.currentTarget.blur();
          }}
        />
      ) : (
        <button className="chip bare" onClick={() => setAdding(true)}>
          <Plus />
          {t.addTag}
        </button>
      )}
    </>
  );
}
