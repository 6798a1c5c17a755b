// Builds the package and the peers, then races them. `levels` races rays against real levels; other arguments go to
// bench/race.mjs.

import { join } from 'node:path';
import { buildPackage } from './lib/package.mjs';
import { need } from './lib/setup.mjs';
import { main, root, run, say } from './lib/shell.mjs';

await main(async () => {
  await buildPackage();
  if (process.argv[2] === 'levels') return run(process.execPath, ['bench/race-levels.mjs']);
  need("the benchmark's peers", 'Rust', 'the wasm target');
  say('Building the parry peer');
  run('cargo', ['build', '--release', '--locked', '--target-dir', 'target'], { cwd: join(root, 'bench/peers/parry') });
  run(process.execPath, ['bench/race.mjs', ...process.argv.slice(2)]);
});
