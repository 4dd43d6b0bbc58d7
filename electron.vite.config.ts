import { globSync } from 'node:fs';
import { basename } from 'node:path';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';

const workers = globSync('src/main/engines/*-worker.ts').map((file) => [basename(file, '.ts'), file]);

export default defineConfig({
  main: {
    build: {
      // Every start loads these, and as packages they are some two hundred files.
      externalizeDeps: { exclude: ['zod', 'xstate', 'date-fns', 'p-queue', 'mime'] },
      rollupOptions: {
        input: { index: 'src/main/index.ts', cli: 'src/main/cli/index.ts', ...Object.fromEntries(workers) },
        // One flat folder: paths.ts and the worker launcher find their neighbours from their own URL.
        output: { format: 'es', chunkFileNames: '[name]-[hash].js' },
      },
    },
  },
  // A sandboxed preload must be one CommonJS file.
  preload: { build: { rollupOptions: { output: { format: 'cjs', entryFileNames: '[name].cjs' } } } },
  renderer: {
    plugins: [react()],
    // Inlined assets would need `data:` in the content security policy.
    build: { minify: true, assetsInlineLimit: 0, chunkSizeWarningLimit: 1000 },
  },
});
