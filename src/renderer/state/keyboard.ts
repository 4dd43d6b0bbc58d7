import { toggleAsk } from '../ask/state.ts';
import { undoLast } from './undo.ts';
import { showSettings } from './view.ts';

export const SEARCH_FIELD_ID = 'search';

const isTyping = (target: EventTarget | null): boolean =>
  target instanceof Element && target.matches('textarea, input:not([type=checkbox], [type=range])');

export function onWindowKey(event: KeyboardEvent): void {
  if (!(event.ctrlKey || event.metaKey) || event.shiftKey || event.altKey || event.defaultPrevented) return;
  if (event.key === 'k') document.getElementById(SEARCH_FIELD_ID)?.focus();
  else if (event.key === 'j') toggleAsk();
  else if (event.key === ',') showSettings();
  else if (event.key === 'z' && !isTyping(event.target)) undoLast();
  else return;
  event.preventDefault();
}
