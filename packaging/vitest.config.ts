import { defineConfig } from 'vitest/config';

// Checks of what installers hold. They compile for minutes, so `npm test` leaves them out.
export default defineConfig({
  test: {
    include: ['tests/package/*.check.ts'],
    reporters: 'verbose',
    fileParallelism: false,
    testTimeout: 600_000,
    hookTimeout: 900_000,
  },
});
