// The default entry carries the module inside it, because some bundlers lose a file that is found by its URL. The module
// is compressed before it is encoded, since gzip does badly on base64.

/*! Includes parts of fflate, under the MIT licence. Copyright (c) 2026 Arjun Barrett */
import { inflateSync, strToU8 } from 'fflate';
import encodedModule from '#core.wasm';
import { init as initFrom } from './slim.js';

export * from './slim.js';

let embedded: Uint8Array | undefined;

/**
 * Loads the WebAssembly module, once for each thread. Needs no argument and no bundler set-up. Later calls return the
 * same promise, unless it failed.
 *
 * @param source - A URL, a Response, bytes or a compiled module, to use in place of the built-in one.
 */
export function init(source?: string | object): Promise<void> {
  if (source !== undefined) return initFrom(source);
  embedded ??= inflateSync(strToU8(atob(encodedModule), true));
  return initFrom(embedded);
}
