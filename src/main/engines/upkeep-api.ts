import { z } from 'zod';
import type { WorkerApi } from './protocol.ts';

const chore = { input: z.object({ home: z.string() }), output: z.void() };

export const upkeepApi = { scrub: chore, backup: chore } satisfies WorkerApi;
