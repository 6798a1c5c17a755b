import instantiate, { type InitInput, setUp } from '#core';
import { errorFor, invalid, SweepcastError } from './errors.js';

let loading: Promise<void> | undefined;
let loadedMemory: WebAssembly.Memory | undefined;

/**
 * Loads the WebAssembly module, once for each thread. Later calls return the same promise, unless it failed.
 *
 * @param source - A URL, a Response, bytes or a compiled module. Only `sweepcast/slim` needs it.
 */
export function init(source?: string | object): Promise<void> {
  if (!loading && source === undefined) {
    const remedy = 'pass it the URL or bytes of "sweepcast/sweepcast.wasm", or import from "sweepcast"';
    return Promise.reject(invalid(`init needs a source in "sweepcast/slim": ${remedy}`));
  }
  loading ??= instantiate({ module_or_path: source as InitInput }).then(
    (exports) => {
      setUp(errorFor);
      loadedMemory = exports.memory;
    },
    (cause: unknown) => {
      loading = undefined;
      const code = cause instanceof WebAssembly.CompileError ? 'unsupported' : 'invalid-argument';
      throw new SweepcastError(code, `init could not load the module from its source: ${cause}`, { cause });
    },
  );
  return loading;
}

/** The module's memory. It is replaced whenever it grows. */
export function memory(): ArrayBuffer {
  if (loadedMemory) return loadedMemory.buffer;
  throw new SweepcastError('invalid-state', 'Sweepcast is not loaded yet: `await init()` first');
}
