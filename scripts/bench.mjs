// Builds the package and the peers, then races them. Words narrow the race: see bench/words.mjs.

import { join } from 'node:path';
import { buildBaseline } from '../bench/baseline.mjs';
import { buildPackage } from './lib/package.mjs';
import { need } from './lib/setup.mjs';
import { main, root, run, say } from './lib/shell.mjs';

await main(async () => {
  const words = process.argv.slice(2);
  need('npm packages');
  // Before the builds, so that a mistyped word costs no wait.
  const { chromium, sections } = (await import('../bench/words.mjs')).parseWords(words);
  await buildPackage();
  need("the benchmark's peers", 'Rust', 'the wasm target');
  if (chromium) need('Chrome');
  if (sections.includes('placement')) buildBaseline();
  say('Building the parry peer');
  run('cargo', ['build', '--release', '--locked', '--target-dir', 'target'], { cwd: join(root, 'bench/peers/parry') });
  run(process.execPath, ['bench/main.mjs', ...words]);
});
