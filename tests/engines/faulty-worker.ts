import { once } from 'node:events';
import { z } from 'zod';
import { serve } from '../../src/main/engines/serve.ts';

const method = { input: z.object({}), output: z.number() };

serve(
  { pid: method, crash: method, hang: method, wait: method },
  {
    pid: () => process.pid,
    crash: () => process.abort(),
    hang: () => {
      for (;;);
    },
    wait: async (_, { signal }) => {
      await once(signal, 'abort');
      signal.throwIfAborted();
    },
  },
);
