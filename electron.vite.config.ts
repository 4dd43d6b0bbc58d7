import { globSync } from 'node:fs';
import { basename } from 'node:path';
import { defineConfig } from 'electron-vite';

const workers = globSync('src/main/engines/*-worker.ts').map((file) => [basename(file, '.ts'), file]);

export default defineConfig({
  main: {
    build: {
      rollupOptions: {
        input: { cli: 'src/main/cli/index.ts', ...Object.fromEntries(workers) },
        // One flat folder: paths.ts and the worker launcher find their neighbours from their own URL.
        output: { format: 'es', chunkFileNames: '[name]-[hash].js' },
      },
    },
  },
});
