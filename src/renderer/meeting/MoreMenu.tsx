import { AudioLines, Ellipsis, LayoutTemplate, Lock, RefreshCw, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { MeetingHeader } from '../../shared/meeting.ts';
import { IconButton } from '../parts/Button.tsx';
import { Menu, MenuCheck, MenuItem, MenuSeparator, Submenu } from '../parts/Menu.tsx';
import { act } from '../state/actions.ts';
import { useHasJob } from '../state/app.ts';
import { useModels } from '../state/models.ts';
import { useTemplates } from '../state/templates.ts';
import { EraseEntry } from './dialogs/EraseEntry.tsx';
import { formatBytes } from '../strings/formats.ts';
import { useStrings } from '../strings/index.ts';
import { changeMeeting, deleteMeeting, rewriteNotes } from './edits.ts';

function SpeechModels({ meetingId }: { meetingId: string }): ReactNode {
  const t = useStrings().models;
  return useModels()
    .models?.filter(({ kind }) => kind === 'speech')
    .map(({ id, name, installed, downloadBytes }) => (
      <MenuItem
        key={id}
        label={name}
        hint={installed ? undefined : t.downloads(formatBytes(downloadBytes))}
        onSelect={() => void act('meetings.process', { meetingId, work: 'transcript', speechModel: id })}
      />
    ));
}

function Templates({ meeting }: { meeting: MeetingHeader }): ReactNode {
  const { key } = useStrings();
  return useTemplates().map(({ id, name }) => (
    <MenuCheck
      key={id}
      label={name[key]}
      checked={id === meeting.template}
      onChange={() => void changeMeeting(meeting.id, { template: id })}
    />
  ));
}

export function MoreMenu({ meeting }: { meeting: MeetingHeader }): ReactNode {
  const t = useStrings().meeting;
  const { id: meetingId, state, hasAudio } = meeting;
  const hasJob = useHasJob(meetingId);
  const busy = hasJob || state === 'recording' || state === 'processing';
  return (
    <Menu trigger={<IconButton icon={Ellipsis} label={t.more} />}>
      <Submenu icon={LayoutTemplate} label={t.template}>
        <Templates meeting={meeting} />
      </Submenu>
      <MenuCheck
        icon={Lock}
        label={t.private}
        checked={meeting.private}
        onChange={(checked) => void changeMeeting(meetingId, { private: checked })}
      />
      <MenuSeparator />
      <MenuItem
        icon={RefreshCw}
        label={t.rewrite}
        disabled={busy}
        onSelect={() => void rewriteNotes(meetingId)}
      />
      <Submenu icon={AudioLines} label={t.transcribeAgain} disabled={busy || !hasAudio}>
        <SpeechModels meetingId={meetingId} />
      </Submenu>
      <MenuSeparator />
      <EraseEntry disabled={busy} />
      <MenuItem
        icon={Trash2}
        label={t.delete}
        disabled={state === 'recording'}
        onSelect={() => void deleteMeeting(meetingId)}
      />
    </Menu>
  );
}
