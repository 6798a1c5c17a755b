// The default entry carries the module inside it, because some bundlers lose a file that is found by its URL.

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
  embedded ??= Uint8Array.from(atob(encodedModule), (character) => character.charCodeAt(0));
  return initFrom(embedded);
}
