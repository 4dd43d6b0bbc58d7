import { AudioLines, Download } from 'lucide-react';
import type { ReactNode } from 'react';
import type { MeetingHeader } from '../../../shared/meeting.ts';
import { Button } from '../../parts/Button.tsx';
import { EmptyState } from '../../parts/EmptyState.tsx';
import { useIsRecordOnly } from '../../state/app.ts';
import { useModels } from '../../state/models.ts';
import { showSettings } from '../../state/view.ts';
import { useStrings } from '../../strings/index.ts';

/** Says why a transcript is empty. */
export function NoLines({ meeting: { id, state } }: { meeting: MeetingHeader }): ReactNode {
  const t = useStrings();
  const recordOnly = useIsRecordOnly(id);
  const lacksModel = useModels().models?.every(({ kind, installed }) => kind !== 'speech' || !installed);
  if (recordOnly) return <EmptyState icon={AudioLines} {...t.transcript.recordOnly} />;
  if (!lacksModel || state === 'ready') return <EmptyState icon={AudioLines} {...t.transcript.none[state]} />;
  return (
    <EmptyState icon={Download} {...t.transcript.noModel}>
      <Button onClick={() => showSettings('models')}>{t.transcript.showModels}</Button>
    </EmptyState>
  );
}
