// Builds the WebAssembly module: Rust → wasm-bindgen → wasm-opt.

import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { WASM_TARGET } from './setup.mjs';
import { root, run, runPackage, say } from './shell.mjs';

const OPTIMISATION = [
  ...['-O3', '--converge'],
  // Rust's stack grows down to address 0, so only an overflow would reach the first kilobyte.
  '--low-memory-unused',
  // The functions that Rust left apart stay so: V8 allocates registers better in small ones, and profiles name them.
  ...['--one-caller-inline-max-function-size', '0', '--flexible-inline-max-function-size', '0'],
  // Kindred functions side by side compress better, by 1.2 KB.
  '--reorder-functions-by-name',
];
const STRIPPED = ['--strip-debug', '--strip-producers', '--strip-target-features'];
/** The panics of checks that the compiler and the standard library add by the hundred. */
const IMPLICIT_PANICS =
  /panic_(bounds_check|const|already|access|for_)|slice_index_fail|assert_failed|handle_(alloc_)?error/;
/** For passing closures to JavaScript, which the core never does. They outlive the linker only by sitting in a table. */
const UNUSED = /wasm_bindgen::convert::closures|js_sys::futures/;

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
  run('wasm-bindgen', [compiled, '--target', 'web', '--omit-default-module-path', '--out-dir', bindings]);
  say('Optimising the module');
  const bound = join(bindings, 'sweepcast_bg.wasm');
  writeFileSync(bound, await withSilentChecks(readFileSync(bound)));
  runPackage('binaryen', 'wasm-opt', [bound, ...OPTIMISATION, ...STRIPPED, '-o', output]);
}

/**
 * A failed check still traps, but without a message. Passing each one its line and operands takes 1.6 KB.
 * @param {Uint8Array} bytes
 */
async function withSilentChecks(bytes) {
  const { default: binaryen } = await import('binaryen');
  const module = binaryen.readBinary(bytes);
  const functions = Array.from({ length: module.getNumFunctions() }, (_, index) => module.getFunctionByIndex(index));
  for (const { name, params, results } of functions.map((one) => binaryen.getFunctionInfo(one))) {
    if (!IMPLICIT_PANICS.test(name) && !UNUSED.test(name)) continue;
    module.removeFunction(name);
    module.addFunction(name, params, results, [], module.unreachable());
  }
  // Keeps the names, which wasm-opt orders the functions by.
  binaryen.setDebugInfo(true);
  return module.emitBinary();
}

/** Panic messages name source files, and must not give away the folders of whoever built the module. */
function withoutLocalPaths() {
  const sources = join(process.env.CARGO_HOME ?? join(homedir(), '.cargo'), 'registry', 'src');
  const flags = (existsSync(sources) ? readdirSync(sources) : []).map(
    (name) => `--remap-path-prefix=${join(sources, name)}=crates`,
  );
  return ['--config', `target.${WASM_TARGET}.rustflags=${JSON.stringify(flags)}`];
}
