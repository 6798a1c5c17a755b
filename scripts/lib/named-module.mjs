// The optimised module with its functions' names kept, for profilers and for messages about the module's code.

import { join } from 'node:path';
import { root, runPackage } from './shell.mjs';

/**
 * Optimises the output of wasm-bindgen from the last build again. The flags must be those of module.mjs, plus `-g`.
 * @param {string} output
 */
export function writeNamedModule(output) {
  runPackage('binaryen', 'wasm-opt', [join(root, 'target/bindings/sweepcast_bg.wasm'), '-O3', '-g', '-o', output]);
}
