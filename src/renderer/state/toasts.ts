import { create } from 'zustand';
import { toProblem, type Problem } from '../../shared/errors.ts';
import { explain } from '../strings/index.ts';
import { listen } from './core.ts';

export interface Toast {
  text: string;
  isError?: boolean;
  action?: { label: string; run(): void };
  /** Errors stay until they are dismissed. */
  lastsMs?: number;
}

const MOST_AT_ONCE = 4;

export const useToasts = create<{ toasts: Toast[] }>(() => ({ toasts: [] }));

export const dismiss = (toast: Toast): void =>
  useToasts.setState(({ toasts }) => ({ toasts: toasts.filter((other) => other !== toast) }));

export function showToast(toast: Toast): Toast {
  useToasts.setState(({ toasts }) => ({
    toasts: [...toasts.filter(({ text }) => text !== toast.text), toast].slice(-MOST_AT_ONCE),
  }));
  if (!toast.isError) setTimeout(() => dismiss(toast), toast.lastsMs ?? (toast.action ? 8000 : 3000));
  return toast;
}

function showProblem(problem: Problem): void {
  if (problem.code !== 'cancelled') showToast({ text: explain(problem), isError: true });
}

/** Runs what the user asked for and shows its failure. True when it worked. */
export async function attempt(work: () => Promise<unknown>): Promise<boolean> {
  try {
    await work();
    return true;
  } catch (error) {
    showProblem(toProblem(error));
    return false;
  }
}

listen('notice', (notice) =>
  notice.level === 'error' ? showProblem(notice) : showToast({ text: explain(notice), lastsMs: 8000 }),
);
