import { useState, type ReactNode } from 'react';
import type { Meeting } from '../../../shared/meeting.ts';
import { FormDialog } from '../../parts/FormDialog.tsx';
import { useStrings } from '../../strings/index.ts';
import { moveMeeting } from '../edits.ts';
import { closeDialog } from './open-dialog.ts';

/** An imported file often bears the day of its download. */
export function TimeDialog({ meeting }: { meeting: Meeting }): ReactNode {
  const t = useStrings();
  const [typed, setTyped] = useState(
    `${meeting.date}T${new Date(meeting.startedAt).toTimeString().slice(0, 5)}`,
  );
  return (
    <FormDialog
      title={t.meeting.changeTime}
      action={t.common.save}
      onSubmit={() => void moveMeeting(meeting, typed)}
      onClose={closeDialog}
    >
      <label className="field">
        {t.meeting.started}
        <input
          type="datetime-local"
          required
          min="1970-01-02T00:00"
          max="9999-01-01T00:00"
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
        />
      </label>
      <p className="hint">{t.meeting.timeHint}</p>
    </FormDialog>
  );
}
