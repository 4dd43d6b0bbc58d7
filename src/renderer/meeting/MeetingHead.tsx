import { Lock } from 'lucide-react';
import type { ReactNode } from 'react';
import type { MeetingHeader } from '../../shared/meeting.ts';
import { isEnter, useDraft } from '../parts/draft.ts';
import { formatDay, formatDuration, formatTime } from '../strings/formats.ts';
import { useStrings } from '../strings/index.ts';
import { openDialog } from './dialogs/open-dialog.ts';
import { changeMeeting, rememberMeeting } from './edits.ts';
import { MoreMenu } from './MoreMenu.tsx';
import { ShareMenus } from './ShareMenus.tsx';
import { Tags } from './Tags.tsx';

export function MeetingHead({ meeting }: { meeting: MeetingHeader }): ReactNode {
  const t = useStrings().meeting;
  const { id, date, startedAt, durationMs, state } = meeting;
  const title = useDraft(meeting.title, (text) => changeMeeting(id, { title: text.trim() }), {
    onEdited: (before) => rememberMeeting(id, { title: before }),
  });
  const length = state !== 'recording' && durationMs && formatDuration(durationMs);

  return (
    <header className="meeting-head">
      <h1 className="visually-hidden">{meeting.title || t.untitled}</h1>
      <div className="row">
        <input
          className="meeting-title"
          aria-label={t.title}
          placeholder={t.untitled}
          maxLength={300}
          onKeyDown={(event) => isEnter(event) && event.currentTarget.blur()}
          {...title}
        />
        <ShareMenus meetingId={id} />
        <MoreMenu meeting={meeting} />
      </div>
      <div className="meeting-facts">
        <button
          className="chip bare meeting-time"
          title={t.changeTime}
          disabled={state !== 'ready'}
          onClick={() => openDialog({ kind: 'time' })}
        >
          {[formatDay(date), formatTime(startedAt), length].filter(Boolean).join(' · ')}
        </button>
        {meeting.private && (
          <span className="chip" title={t.privateHint}>
            <Lock />
            {t.private}
          </span>
        )}
        <Tags meeting={meeting} />
      </div>
    </header>
  );
}
