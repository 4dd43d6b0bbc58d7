import { ListChecks, MessageCircleQuestion } from 'lucide-react';
import type { ReactNode } from 'react';
import { Keys } from '../settings/Keys.tsx';
import { showScreen, useView } from '../state/view.ts';
import { useTaskStrings } from '../tasks/strings.ts';
import { toggleAsk, useAsk } from './state.ts';
import { useAskStrings } from './strings.ts';

/** The sidebar's way to the Ask panel and the Tasks screen. */
export function AskLinks(): ReactNode {
  const isOpen = useAsk((state) => state.isOpen);
  const inTasks = useView((state) => state.view.name === 'tasks');
  return (
    <div className="ask-links">
      <button aria-expanded={isOpen} aria-label={useAskStrings().name} onClick={toggleAsk}>
        <MessageCircleQuestion />
        <span>{useAskStrings().name}</span>
        <Keys accelerator="CommandOrControl+J" />
      </button>
      <button aria-current={inTasks && 'page'} onClick={() => showScreen('tasks')}>
        <ListChecks />
        <span>{useTaskStrings().name}</span>
      </button>
    </div>
  );
}
