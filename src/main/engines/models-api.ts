import { z } from 'zod';
import { ModelProgress } from '../../shared/model.ts';
import type { WorkerApi } from './protocol.ts';

export const ModelSource = z.discriminatedUnion('type', [
  z.object({ type: z.literal('hub'), repository: z.string(), file: z.string().optional() }),
  z.object({ type: z.literal(['file', 'checkpoint']), path: z.string() }),
]);
export type ModelSource = z.infer<typeof ModelSource>;

export const InstallRequest = z.object({
  folder: z.string(),
  id: z.string().regex(/^\w[\w.-]*$/),
  name: z.string(),
  source: ModelSource,
  /** Empty for the hub itself. */
  mirror: z.string(),
});
export type InstallRequest = z.infer<typeof InstallRequest>;

export const InstallProgress = ModelProgress.omit({ id: true, name: true });
export type InstallProgress = z.infer<typeof InstallProgress>;

export const modelsApi = {
  /** A null report only says that the worker is alive. */
  install: { input: InstallRequest, output: z.string(), progress: InstallProgress.nullable() },
} satisfies WorkerApi;
