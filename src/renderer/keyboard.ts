import { flushSync } from 'react-dom';
import { SEARCH_FIELD_ID } from './library/Sidebar.tsx';
import { undoLast } from './state/undo.ts';
import { bringSidebar, showSettings, toggleAsk } from './state/view.ts';

const isTyping = (target: EventTarget | null): boolean =>
  target instanceof Element && target.matches('textarea, input:not([type=checkbox], [type=range])');

function focusSearch(): void {
  flushSync(() => bringSidebar(true));
  document.getElementById(SEARCH_FIELD_ID)?.focus();
}

export function onWindowKey(event: KeyboardEvent): void {
  if (event.key === 'Escape') bringSidebar(false);
  if (!(event.ctrlKey || event.metaKey) || event.shiftKey || event.altKey || event.defaultPrevented) return;
  const key = event.key.toLowerCase();
  if (key === 'k' || key === 'f') focusSearch();
  else if (key === 'j') toggleAsk();
  else if (key === ',') showSettings();
  else if (key === 'z' && !isTyping(event.target)) undoLast();
  else return;
  event.preventDefault();
}
