import { globSync } from 'node:fs';
import { basename } from 'node:path';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';

const workers = globSync('src/main/engines/*-worker.ts').map((file) => [basename(file, '.ts'), file]);

// Packages in `devDependencies` are bundled, which suits those that every start loads. Their notices go with them.
const license = { fileName: 'licences.md' };

export default defineConfig({
  main: {
    build: {
      license,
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
    build: { license, minify: true, assetsInlineLimit: 0, chunkSizeWarningLimit: 1000 },
  },
});
