// Serves the playground. Arguments go to Vite: `npm start -- --port 8080 --open`.

import { buildPackage } from './lib/package.mjs';
import { main, runPackage, say } from './lib/shell.mjs';

await main(async () => {
  await buildPackage();
  say('Starting the playground');
  runPackage('vite', 'vite', ['www', '--clearScreen', 'false', ...process.argv.slice(2)]);
});
