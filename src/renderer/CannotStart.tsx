import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { toProblem } from '../shared/errors.ts';
import { Button } from './parts/Button.tsx';
import { EmptyState } from './parts/EmptyState.tsx';
import { ProblemText } from './parts/ProblemText.tsx';
import { useStrings } from './strings/index.ts';

export function CannotStart({ error }: { error: unknown }): ReactNode {
  const t = useStrings();
  return (
    <main className="screen">
      <EmptyState
        icon={TriangleAlert}
        title={t.common.wentWrong}
        hint={<ProblemText problem={toProblem(error)} />}
      >
        <Button onClick={() => location.reload()}>{t.common.retry}</Button>
      </EmptyState>
    </main>
  );
}
