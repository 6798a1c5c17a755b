import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';

const built = (entry: string) => fileURLToPath(new URL(`../dist/${entry}.js`, import.meta.url));

export default defineConfig({
  base: './',
  // The built package, so that the playground can use only what users can.
  resolve: { alias: { 'sweepcast/three': built('three'), sweepcast: built('index') } },
  // Or the development server finds the loaders only at the first drop, and reloads the page.
  optimizeDeps: { entries: ['index.html', 'src/model-file/worker.ts'] },
  // Most of the one script is three.js, which every scene needs at once.
  build: { chunkSizeWarningLimit: 1500, license: { fileName: 'licenses.md' } },
});
