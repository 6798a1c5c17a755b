import instantiate, { type InitInput, set_up } from '#core';
import { invalid, SweepcastError } from './errors.js';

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
  loading ??= load(source as InitInput).catch((cause: unknown) => {
    loading = undefined;
    const lack = whatTheHostLacks();
    const message = lack ? `Sweepcast needs ${lack}` : `init could not load the module from its source: ${cause}`;
    throw new SweepcastError(lack ? 'unsupported' : 'invalid-argument', message, { cause });
  });
  return loading;
}

async function load(source: InitInput): Promise<void> {
  const exports = await instantiate({ module_or_path: source });
  set_up();
  loadedMemory = exports.memory;
}

/** Finds out why loading failed, by compiling a minimal module that declares one SIMD function type. */
function whatTheHostLacks(): string | undefined {
  const probe = Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123);
  if (typeof WebAssembly !== 'object' || !WebAssembly.validate(probe))
    return 'WebAssembly with SIMD: use Chrome 96, Firefox 90, Safari 16.4 or later';
  try {
    // A Content Security Policy can forbid compiling a module, but never validating one.
    new WebAssembly.Module(probe);
  } catch {
    return "'wasm-unsafe-eval' in the Content Security Policy's script-src, or a compiled module";
  }
}

/** The module's memory. It is replaced whenever it grows. */
export function memory(): ArrayBuffer {
  if (loadedMemory) return loadedMemory.buffer;
  throw new SweepcastError('invalid-state', 'Sweepcast is not loaded yet: `await init()` first');
}
