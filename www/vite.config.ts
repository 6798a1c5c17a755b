import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';

export default defineConfig({
  base: './',
  // The built package, so that the playground can use only what users can.
  resolve: { alias: { sweepcast: fileURLToPath(new URL('../dist/index.js', import.meta.url)) } },
});
