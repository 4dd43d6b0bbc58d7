import { ListChecks, MessageCircleQuestion } from 'lucide-react';
import type { ReactNode } from 'react';
import { Keys } from '../parts/Keys.tsx';
import { showScreen, toggleAsk, useView } from '../state/view.ts';
import { useStrings } from '../strings/index.ts';

export function SidebarLinks(): ReactNode {
  const t = useStrings();
  const isAskOpen = useView((state) => state.isAskOpen);
  const inTasks = useView((state) => state.view.name === 'tasks');
  return (
    <div className="ask-links">
      <button aria-expanded={isAskOpen} aria-label={t.ask.name} onClick={toggleAsk}>
        <MessageCircleQuestion />
        <span>{t.ask.name}</span>
        <Keys accelerator="CommandOrControl+J" />
      </button>
      <button aria-current={inTasks && 'page'} onClick={() => showScreen('tasks')}>
        <ListChecks />
        <span>{t.tasks.name}</span>
      </button>
    </div>
  );
}
