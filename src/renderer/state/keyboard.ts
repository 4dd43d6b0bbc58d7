import { flushSync } from 'react-dom';
import { toggleAsk } from '../ask/state.ts';
import { undoLast } from './undo.ts';
import { bringSidebar, showSettings } from './view.ts';

export const SEARCH_FIELD_ID = 'search';

const isTyping = (target: EventTarget | null): boolean =>
  target instanceof Element && target.matches('textarea, input:not([type=checkbox], [type=range])');

function focusSearch(): void {
  flushSync(() => bringSidebar(true));
  document.getElementById(SEARCH_FIELD_ID)?.focus();
}

export function onWindowKey(event: KeyboardEvent): void {
  if (!(event.ctrlKey || event.metaKey) || event.shiftKey || event.altKey || event.defaultPrevented) return;
  if (event.key === 'k') focusSearch();
  else if (event.key === 'j') toggleAsk();
  else if (event.key === ',') showSettings();
  else if (event.key === 'z' && !isTyping(event.target)) undoLast();
  else return;
  event.preventDefault();
}
