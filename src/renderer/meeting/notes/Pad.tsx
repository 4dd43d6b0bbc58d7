import type { ReactNode } from 'react';
import TextArea from 'react-textarea-autosize';
import { useDraft } from '../../parts/draft.ts';
import { useStrings } from '../../strings/index.ts';
import { changeMeeting } from '../edits.ts';

/** The user's own notes. It stays in place while the written notes grow above it. */
export function Pad({ meetingId, text }: { meetingId: string; text: string }): ReactNode {
  const t = useStrings().meeting;
  const draft = useDraft(text, (userNotes) => changeMeeting(meetingId, { userNotes }));
  return (
    <label className="pad">
      <span className="section-title">{t.myNotes}</span>
      <TextArea maxRows={8} placeholder={t.myNotesHint} {...draft} />
    </label>
  );
}
