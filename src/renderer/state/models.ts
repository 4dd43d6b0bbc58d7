import { useEffect } from 'react';
import { create } from 'zustand';
import { toProblem, type Problem } from '../../shared/errors.ts';
import type { ModelInfo, ModelKind, ModelProgress } from '../../shared/model.ts';
import type { Settings } from '../../shared/settings.ts';
import { strings } from '../strings/index.ts';
import { listen, send } from './core.ts';
import { attempt, showToast } from './toasts.ts';

interface ModelsState {
  /** Null until the first answer. */
  models: ModelInfo[] | null;
  progress: ModelProgress | null;
  installing: boolean;
  problem: Problem | null;
}

export const useModelsState = create<ModelsState>(() => ({
  models: null,
  progress: null,
  installing: false,
  problem: null,
}));
const set = useModelsState.setState;

const refresh = (): Promise<boolean> => attempt(async () => set({ models: await send('models.list', {}) }));

export function useModels(): ModelsState {
  useEffect(() => void refresh(), []);
  return useModelsState();
}

/** The model of this kind that the settings call for, installed or not. */
export function chosenModel(models: ModelInfo[], kind: ModelKind, settings: Settings): ModelInfo | undefined {
  const id = { speech: settings.speechModel, notes: settings.notesModel, speakers: null }[kind];
  return models.find((model) => model.kind === kind && (id === null ? model.isDefault : model.id === id));
}

/** Null installs all that the settings call for. */
export async function installModels(id: string | null): Promise<void> {
  set({ installing: true, problem: null });
  const problem = await send('models.install', { id }).then(() => null, toProblem);
  await refresh();
  set({ installing: false, progress: null, problem: problem?.code === 'cancelled' ? null : problem });
}

export async function removeModel(id: string): Promise<void> {
  await attempt(() => send('models.remove', { id }));
  await refresh();
}

export async function addModelFolder(): Promise<void> {
  await attempt(async () => {
    const names = await send('host.pickModelFolder', {});
    if (names.length > 0) showToast({ text: strings().models.added(names.join(', ')) });
  });
  await refresh();
}

listen('models.progress', (progress) => {
  set({ progress: progress.stage === 'done' ? null : progress });
  if (progress.stage === 'done') void refresh();
});
// A job's own download ends with the job, whether or not it succeeded.
listen('jobs.changed', (jobs) => {
  const { progress, installing } = useModelsState.getState();
  if (progress && !installing && !jobs.some(({ stage }) => stage === 'models')) set({ progress: null });
});
