import { ListChecks, MessageCircleQuestion } from 'lucide-react';
import type { ReactNode } from 'react';
import { Keys } from '../settings/Keys.tsx';
import { showScreen, useView } from '../state/view.ts';
import { useStrings } from '../strings/index.ts';
import { toggleAsk, useAsk } from './state.ts';

/** The sidebar's way to the Ask panel and the Tasks screen. */
export function AskLinks(): ReactNode {
  const isOpen = useAsk((state) => state.isOpen);
  const inTasks = useView((state) => state.view.name === 'tasks');
  return (
    <div className="ask-links">
      <button aria-expanded={isOpen} aria-label={useStrings().ask.name} onClick={toggleAsk}>
        <MessageCircleQuestion />
        <span>{useStrings().ask.name}</span>
        <Keys accelerator="CommandOrControl+J" />
      </button>
      <button aria-current={inTasks && 'page'} onClick={() => showScreen('tasks')}>
        <ListChecks />
        <span>{useStrings().tasks.name}</span>
      </button>
    </div>
  );
}
