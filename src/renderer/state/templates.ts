import { useEffect } from 'react';
import { create } from 'zustand';
import type { Template } from '../../shared/template.ts';
import { send } from './core.ts';
import { attempt } from './toasts.ts';

const useTemplateState = create<{ templates: Template[] }>(() => ({ templates: [] }));

const refresh = async (): Promise<void> =>
  useTemplateState.setState({ templates: await send('templates.list', {}) });

/** Read again for each screen that shows them: the user adds templates as files. */
export function useTemplates(): Template[] {
  useEffect(() => void attempt(refresh), []);
  return useTemplateState((state) => state.templates);
}
