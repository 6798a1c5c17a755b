// Builds the WebAssembly module: Rust → wasm-bindgen → wasm-opt.

import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { WASM_TARGET } from './setup.mjs';
import { root, run, runPackage, say } from './shell.mjs';

const OPTIMISATION = [
  // Rust's stack grows down to address 0, so only an overflow would reach the first kilobyte.
  '--low-memory-unused',
  // The functions that Rust left apart stay so: V8 allocates registers better in small ones, and profiles name them.
  ...['--one-caller-inline-max-function-size', '0', '--flexible-inline-max-function-size', '0'],
  // An alignment is only a hint, and one hint for every load and store compresses better, by 0.3 KB.
  '--dealign',
];
/** What Rust uses by default, and SIMD. The list in the module does not survive being printed and parsed. */
const FEATURES = [
  ...['simd', 'reference-types', 'bulk-memory', 'bulk-memory-opt', 'sign-ext'],
  ...['nontrapping-float-to-int', 'multivalue', 'mutable-globals'],
].map((feature) => `--enable-${feature}`);
const STRIPPED = ['--strip-debug', '--strip-producers', '--strip-target-features'];

const bindings = join(root, 'target/bindings');

/** @param {string} output */
export async function buildModule(output) {
  say('Compiling the core to WebAssembly');
  run('cargo', ['fetch', '--locked', '--target', WASM_TARGET]);
  // Beside an rlib, Cargo would leave out link-time optimisation.
  const onlyTheModule = ['--lib', '--crate-type', 'cdylib'];
  const where = ['--target', WASM_TARGET, '--target-dir', 'target'];
  run('cargo', ['rustc', '--release', '--locked', ...onlyTheModule, ...where, ...withoutLocalPaths()]);
  const compiled = join(root, 'target', WASM_TARGET, 'release/sweepcast.wasm');
  run('wasm-bindgen', [
    compiled,
    '--target',
    'web',
    '--omit-default-module-path',
    '--encode-into',
    'always',
    '--out-dir',
    bindings,
  ]);
  say('Optimising the module');
  // Not imported above, since their packages are installed only by now.
  const { trimmed } = await import('./shrink.mjs');
  const { eraseDeadData } = await import('./dead-data.mjs');
  const { laidOut } = await import('./layout.mjs');
  const [bound, script] = ['sweepcast_bg.wasm', 'sweepcast.js'].map((name) => join(bindings, name));
  const original = readFileSync(bound);
  const { bytes, glue } = trimmed(original, readFileSync(script, 'utf8'));
  writeFileSync(bound, bytes);
  writeFileSync(script, glue);
  optimise(bound, output, ['-O3', '--flatten', '--rereloop', '-O3', '--converge']);
  // Read afresh, the first round's output gives up 0.6 KB more.
  optimise(output, output, ['--flatten', '--rereloop', '-O3']);
  const optimised = readFileSync(output);
  eraseDeadData(optimised, original);
  writeFileSync(output, await laidOut(optimised));
}

/**
 * @param {string} input
 * @param {string} output
 * @param {string[]} passes
 */
function optimise(input, output, passes) {
  runPackage('binaryen', 'wasm-opt', [input, ...FEATURES, ...passes, ...OPTIMISATION, ...STRIPPED, '-o', output]);
}

/** Panic messages name source files, and must not give away the folders of whoever built the module. */
function withoutLocalPaths() {
  const sources = join(process.env.CARGO_HOME ?? join(homedir(), '.cargo'), 'registry', 'src');
  const flags = (existsSync(sources) ? readdirSync(sources) : []).map(
    (name) => `--remap-path-prefix=${join(sources, name)}=crates`,
  );
  return ['--config', `target.${WASM_TARGET}.rustflags=${JSON.stringify(flags)}`];
}
