// A module's memory never shrinks, so each measurement of it has a process of its own.

import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

/**
 * Runs a script of this folder, and returns the JSON that it prints.
 * @param {string} script
 * @param {(string | number)[]} args
 */
export function probe(script, ...args) {
  const path = fileURLToPath(new URL(script, import.meta.url));
  return JSON.parse(execFileSync(process.execPath, [path, ...args.map(String)], { encoding: 'utf8' }));
}

/** The package keeps its memory to itself, so it is caught as the module is instantiated. */
export async function loadWatched() {
  const { instantiate } = WebAssembly;
  /** @type {WebAssembly.Exports} */
  let exports = {};
  /** @type {(bytes: BufferSource, imports: WebAssembly.Imports) => Promise<object>} */
  const watched = async (bytes, imports) => {
    const result = await instantiate(bytes, imports);
    // Node's own modules come already compiled, and give no `instance`.
    exports = result.instance?.exports ?? exports;
    return result;
  };
  Object.assign(WebAssembly, { instantiate: watched });
  const { sweepcast } = await import('./sweepcast.mjs');
  return { sweepcast, memory: /** @type {WebAssembly.Memory} */ (exports.memory) };
}
