// Runs every check, or the stages named: `npm test -- node browser`.

import { join } from 'node:path';
import { checkApiReport } from './lib/api-report.mjs';
import { buildPackage, printSize } from './lib/package.mjs';
import { need, WASM_TARGET } from './lib/setup.mjs';
import { main, root, run, runPackage } from './lib/shell.mjs';
import { buildSite } from './lib/site.mjs';
import { MINUTE, runNodeTests, runStages } from './lib/stages.mjs';
import { checkNoVectorSelects } from './lib/vector-selects.mjs';

/** @type {import('./lib/stages.mjs').Stages} */
const STAGES = {
  // First, while the PATH still leads to the machine's own Rust.
  rust() {
    need('Rust');
    run('cargo', ['test', '--locked', '--workspace']);
    run('cargo', ['package', '--locked', '--allow-dirty']);
  },
  async package() {
    await buildPackage();
    printSize();
    checkApiReport();
    runNodeTests('tests/package');
    checkNoVectorSelects();
  },
  async node() {
    await buildPackage();
    runNodeTests('tests/node');
  },
  async playground() {
    await buildPackage();
    runNodeTests('tests/playground');
  },
  async trust() {
    await buildPackage();
    runNodeTests('tests/trust', [`--test-timeout=${5 * MINUTE}`]);
  },
  async docs() {
    await buildPackage();
    need("the benchmark's peers");
    runNodeTests('tests/docs');
  },
  wasm() {
    need('Rust', 'the wasm target', 'wasm-bindgen', 'wasm-pack', 'Chrome', 'chromedriver', 'Firefox', 'geckodriver');
    const browsers = ['--headless', '--chrome', '--firefox'];
    run('wasm-pack', ['test', ...browsers, '--mode', 'no-install', 'bindings', '--lib', '--locked']);
  },
  async browser() {
    await buildPackage();
    need('Chrome', 'Firefox');
    buildSite();
    runNodeTests('tests/browser');
  },
  async hosts() {
    await buildPackage();
    need('the hosts under test', 'Chrome');
    runNodeTests('tests/hosts');
  },
  async examples() {
    await buildPackage();
    need("the examples' packages", 'Chrome');
    runNodeTests('tests/examples');
  },
  async lint() {
    await buildPackage();
    need("the benchmark's peers", "the examples' packages", 'Rust', 'the wasm target', 'rustfmt and clippy');
    lintRust('.', ['--workspace', '--all-targets']);
    lintRust('bindings', ['--all-targets', '--target', WASM_TARGET]);
    lintRust('bench/peers/parry', []);
    lintRust('fuzz', ['--no-default-features', '--config', 'build.rustflags=["--cfg=fuzzing"]']);
    runPackage('@biomejs/biome', 'biome', ['ci', '--error-on-warnings']);
    for (const project of ['js', 'www', 'scripts', 'bench', 'examples'])
      runPackage('typescript', 'tsc', ['--project', project]);
  },
};

/**
 * @param {string} folder
 * @param {string[]} targets
 */
function lintRust(folder, targets) {
  const options = { cwd: join(root, folder) };
  run('cargo', ['fmt', '--all', '--check'], options);
  run('cargo', ['clippy', '--locked', ...targets, '--', '--deny', 'warnings'], options);
}

await main(() => runStages(STAGES));
