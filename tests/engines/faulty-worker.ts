import { once } from 'node:events';
import { z } from 'zod';
import { serve } from '../../src/main/engines/serve.ts';

const method = { input: z.object({}), output: z.number() };

serve(
  { pid: method, crash: method, hang: method, wait: method, describe: method, print: method },
  {
    pid: () => process.pid,
    describe: () => (console.error('no GPU'), 0),
    print: () => (console.error('what was said'), process.abort()),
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
