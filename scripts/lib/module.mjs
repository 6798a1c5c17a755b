// Builds the WebAssembly module: Rust → wasm-bindgen → wasm-opt.

import { existsSync, readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { WASM_TARGET } from './setup.mjs';
import { root, run, runPackage, say } from './shell.mjs';

const bindings = join(root, 'target/bindings');

/** @param {string} output */
export function buildModule(output) {
  say('Compiling the core to WebAssembly');
  run('cargo', ['fetch', '--locked', '--target', WASM_TARGET]);
  // Beside an rlib, Cargo would leave out link-time optimisation.
  const onlyTheModule = ['--lib', '--crate-type', 'cdylib'];
  const where = ['--target', WASM_TARGET, '--target-dir', 'target'];
  run('cargo', ['rustc', '--release', '--locked', ...onlyTheModule, ...where, ...withoutLocalPaths()]);
  const compiled = join(root, 'target', WASM_TARGET, 'release/sweepcast.wasm');
  run('wasm-bindgen', [compiled, '--target', 'web', '--omit-default-module-path', '--out-dir', bindings]);
  say('Optimising the module');
  runPackage('binaryen', 'wasm-opt', [join(bindings, 'sweepcast_bg.wasm'), '-O3', '-o', output]);
}

/** Panic messages name source files, and must not give away the folders of whoever built the module. */
function withoutLocalPaths() {
  const sources = join(process.env.CARGO_HOME ?? join(homedir(), '.cargo'), 'registry', 'src');
  const flags = (existsSync(sources) ? readdirSync(sources) : []).map(
    (name) => `--remap-path-prefix=${join(sources, name)}=crates`,
  );
  return ['--config', `target.${WASM_TARGET}.rustflags=${JSON.stringify(flags)}`];
}
