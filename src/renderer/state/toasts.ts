import { create } from 'zustand';
import { toProblem, type Problem } from '../../shared/errors.ts';
import { explain, strings } from '../strings/index.ts';
import { useApp } from './app.ts';
import { listen } from './core.ts';
import { showSettings, type SettingsTab } from './view.ts';

export interface Toast {
  text: string;
  isError?: boolean;
  /** What the text explains. */
  problem?: Problem;
  action?: { label: string; run(): void };
  /** Errors stay until they are dismissed. */
  lastsMs?: number;
}

const MOST_AT_ONCE = 4;
const GLANCE_MS = 3000;
const READING_MS = 8000;

/** The settings that can put a problem right, by its code. */
const REMEDIES: [code: RegExp, tab: SettingsTab][] = [
  [/^(hub|remote|download)-|model/, 'models'],
  [/^export-folder$/, 'library'],
];

export const useToasts = create<{ toasts: Toast[] }>(() => ({ toasts: [] }));

export const dismiss = (toast: Toast): void =>
  useToasts.setState(({ toasts }) => ({ toasts: toasts.filter((other) => other !== toast) }));

export function showToast(toast: Toast): Toast {
  useToasts.setState(({ toasts }) => ({
    toasts: [...toasts.filter(({ text }) => text !== toast.text), toast].slice(-MOST_AT_ONCE),
  }));
  if (!toast.isError)
    setTimeout(() => dismiss(toast), toast.lastsMs ?? (toast.action ? READING_MS : GLANCE_MS));
  return toast;
}

function showProblem(problem: Problem, isError = true): void {
  if (problem.code === 'cancelled') return;
  const tab = REMEDIES.find(([code]) => code.test(problem.code))?.[1];
  const action = tab && { label: strings().settings.open, run: () => showSettings(tab) };
  showToast({ text: explain(problem), problem, isError, action, lastsMs: READING_MS });
}

/** Runs what the user asked for, on `file` if it concerns one, and shows its failure. True when it worked. */
export async function attempt(work: () => Promise<unknown>, file?: string): Promise<boolean> {
  try {
    await work();
    return true;
  } catch (error) {
    showProblem({ ...toProblem(error), file });
    return false;
  }
}

listen('notice', (notice) => {
  const show = (): void => showProblem(notice, notice.level === 'error');
  if (useApp.getState().settings) return show();
  // The interface's language is not known yet.
  const stop = useApp.subscribe(({ settings }) => settings && (stop(), show()));
});

/** "The transcript has stopped, the recording goes on" is true until a new line comes, or the recording ends. */
function withdrawPause(): void {
  useToasts
    .getState()
    .toasts.filter(({ problem }) => problem?.code === 'transcript-paused')
    .forEach(dismiss);
}
listen('recording.changed', ({ state }) => state === 'idle' && withdrawPause());
listen('segments.changed', ({ meetingId, segments }) => {
  const isHeard =
    meetingId === useApp.getState().recording?.meetingId && segments.some(({ edited }) => !edited);
  if (isHeard) withdrawPause();
});
