import { z } from 'zod';
import type { WorkerApi } from './protocol.ts';

export const upkeepApi = {
  doChores: { input: z.object({ home: z.string() }), output: z.void() },
} satisfies WorkerApi;
