import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from '../parts/Button.tsx';
import { Progress } from '../parts/Progress.tsx';
import { act } from '../state/actions.ts';
import { useApp } from '../state/app.ts';
import { useModelsState } from '../state/models.ts';
import { formatPercent } from '../strings/formats.ts';
import { useStrings } from '../strings/index.ts';

function Task(props: { title: string; stage: string; progress: number | null; onCancel(): void }): ReactNode {
  const { title, stage, progress, onCancel } = props;
  const t = useStrings();
  return (
    <li className="job">
      <span className="one-line">{title}</span>
      <IconButton icon={X} label={t.jobs.cancel(title)} onClick={onCancel} />
      <small>{progress ? `${stage} · ${formatPercent(progress)}` : stage}</small>
      <Progress label={stage} value={progress} />
    </li>
  );
}

/** What is being worked on: model downloads and meetings. */
export function Jobs(): ReactNode {
  const t = useStrings();
  const jobs = useApp((state) => state.jobs);
  const download = useModelsState((state) => state.progress);
  if (jobs.length === 0 && !download) return null;
  return (
    <ul className="jobs" aria-label={t.jobs.name}>
      {download && (
        <Task
          title={download.name}
          stage={t.models.stages[download.stage]}
          progress={download.totalBytes > 0 ? download.doneBytes / download.totalBytes : null}
          onCancel={() => void act('models.cancel', {})}
        />
      )}
      {jobs.map(({ meetingId, title, stage, progress }) => (
        <Task
          key={meetingId}
          title={title || t.meeting.untitled}
          stage={t.jobs.stages[stage]}
          progress={stage === 'queued' ? 0 : progress}
          onCancel={() => void act('jobs.cancel', { meetingId })}
        />
      ))}
    </ul>
  );
}
