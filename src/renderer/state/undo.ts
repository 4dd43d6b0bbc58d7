import { strings } from '../strings/index.ts';
import { attempt, dismiss, showToast, type Toast } from './toasts.ts';
import { shownMeetingId, useView } from './view.ts';

interface Step {
  revert(): Promise<unknown>;
  /** Null for a step that can be undone from any screen. */
  meetingId: string | null;
  toast?: Toast;
}

let steps: Step[] = [];

const forget = (step: Step): void => void (steps = steps.filter((other) => other !== step));

async function undo(step: Step): Promise<void> {
  forget(step);
  if (step.toast) dismiss(step.toast);
  if (await attempt(() => step.revert())) showToast({ text: strings().common.undone });
}

/** Makes a change to the open meeting undoable by keyboard, and with `announce` by a button too. */
export function remember(revert: Step['revert'], announce?: { text: string; expiresMs?: number }): void {
  const step: Step = { revert, meetingId: announce?.expiresMs ? null : shownMeetingId(useView.getState()) };
  steps.push(step);
  if (!announce) return;
  const action = { label: strings().common.undo, run: () => void undo(step) };
  step.toast = showToast({ text: announce.text, action, lastsMs: announce.expiresMs });
  if (announce.expiresMs) setTimeout(() => forget(step), announce.expiresMs);
}

/** Never changes a meeting that is out of sight. */
export function undoLast(): void {
  const shown = shownMeetingId(useView.getState());
  const step = steps.findLast(({ meetingId }) => meetingId === null || meetingId === shown);
  if (step) void undo(step);
}
