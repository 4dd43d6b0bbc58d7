import { ListChecks } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { FoundItem } from '../../shared/ask.ts';
import { VirtualRows } from '../parts/VirtualRows.tsx';
import { EmptyState } from '../parts/EmptyState.tsx';
import { useApp } from '../state/app.ts';
import { dayIn } from '../strings/formats.ts';
import { useOpenItems } from './open-items.ts';
import { useStrings } from '../strings/index.ts';
import { TaskRow } from './TaskRow.tsx';

export function TasksScreen(): ReactNode {
  const t = useStrings().tasks;
  const items = useOpenItems();
  const myName = useApp((state) => state.settings.myName);
  const [by, setBy] = useState<keyof typeof t.groups>('owner');
  if (!items) return <div className="screen" aria-busy />;
  if (items.length === 0) {
    return (
      <div className="screen">
        <EmptyState icon={ListChecks} title={t.emptyTitle} hint={t.emptyHint} />
      </div>
    );
  }

  const [today, nextWeek] = [dayIn(0), dayIn(7)];
  const dateGroup = ({ due }: FoundItem): string =>
    t.dates[
      !due ? 'none' : due < today ? 'overdue' : due === today ? 'today' : due <= nextWeek ? 'week' : 'later'
    ];
  const groups = [...Map.groupBy(items, by === 'date' ? dateGroup : ({ owner }) => owner ?? t.nobody)];
  const rank = (owner: string): number => (owner === myName ? 0 : owner === t.nobody ? 2 : 1);
  if (by === 'owner') groups.sort(([a], [b]) => rank(a) - rank(b) || a.localeCompare(b));
  const rows = groups.flatMap(([name, group]) => [
    { name, open: group.filter(({ done }) => !done).length },
    ...group,
  ]);

  const head = (
    <header className="row">
      <h1 className="page-title">{t.name}</h1>
      <fieldset className="row" aria-label={t.groupBy}>
        {(['owner', 'date'] as const).map((name) => (
          <button key={name} className="chip" aria-pressed={by === name} onClick={() => setBy(name)}>
            {t.groups[name]}
          </button>
        ))}
      </fieldset>
    </header>
  );

  return (
    <VirtualRows rows={rows} label={t.name} className="tasks" head={head}>
      {(row) =>
        'name' in row ? (
          <h2 className="task-group">
            {row.name} <small>{row.open}</small>
          </h2>
        ) : (
          <TaskRow item={row} showOwner={by === 'date'} />
        )
      }
    </VirtualRows>
  );
}
