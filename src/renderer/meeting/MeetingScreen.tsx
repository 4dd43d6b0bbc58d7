import './meeting.css';
import { CircleDashed, FileQuestion } from 'lucide-react';
import { useMemo, type ReactNode } from 'react';
import type { Meeting } from '../../shared/meeting.ts';
import { Banner } from '../parts/Banner.tsx';
import { Button } from '../parts/Button.tsx';
import { EmptyState } from '../parts/EmptyState.tsx';
import { ProblemText } from '../parts/ProblemText.tsx';
import { GapNotice } from './timeline/Gaps.tsx';
import { act } from '../state/actions.ts';
import { showHome } from '../state/view.ts';
import { useStrings } from '../strings/index.ts';
import { StillOpen } from '../tasks/StillOpen.tsx';
import { MeetingDialogs } from './dialogs/MeetingDialogs.tsx';
import { MeetingHead } from './MeetingHead.tsx';
import { Notes } from './notes/Notes.tsx';
import { Pad } from './notes/Pad.tsx';
import { useMeeting } from './open-meeting.ts';
import { usePlaybackOf } from './player.ts';
import { Timeline } from './timeline/Timeline.tsx';
import { Transcript } from './transcript/Transcript.tsx';

function Loaded({ meeting }: { meeting: Meeting }): ReactNode {
  const t = useStrings().meeting;
  const { id, segments, state } = meeting;
  const speakers = useMemo(() => [...new Set(segments.flatMap(({ speaker }) => speaker ?? []))], [segments]);
  usePlaybackOf(meeting);

  return (
    <article className="meeting">
      <MeetingHead meeting={meeting} />
      <Timeline meeting={meeting} speakers={speakers} />
      {state === 'unprocessed' && (
        <Banner icon={CircleDashed} text={t.unprocessed}>
          <Button onClick={() => void act('meetings.process', { meetingId: id, work: 'resume' })}>
            {t.finish}
          </Button>
        </Banner>
      )}
      <GapNotice gaps={meeting.gaps} />
      <StillOpen meeting={meeting} />
      <div className="meeting-columns">
        <div className="notes-column">
          <Notes meeting={meeting} speakers={speakers} />
          <Pad meetingId={id} text={meeting.userNotes} />
        </div>
        <Transcript meeting={meeting} speakers={speakers} />
      </div>
      <MeetingDialogs meeting={meeting} speakers={speakers} />
    </article>
  );
}

export function MeetingScreen({ meetingId }: { meetingId: string }): ReactNode {
  const t = useStrings();
  const { meeting, problem } = useMeeting(meetingId);
  if (meeting) return <Loaded meeting={meeting} />;
  return (
    <div className="screen" aria-busy={!problem}>
      {problem ? (
        <EmptyState icon={FileQuestion} title={t.meeting.cannotOpen} hint={<ProblemText problem={problem} />}>
          <Button onClick={showHome}>{t.common.back}</Button>
        </EmptyState>
      ) : (
        <output className="loading">{t.common.loading}</output>
      )}
    </div>
  );
}
