// Import this before the module is loaded. V8 then refuses to grow it past the cap, as a phone's browser would.

import { setFlagsFromString } from 'node:v8';

const PAGES_IN_A_MEGABYTE = 16;

/** `SWEEPCAST_MEGABYTES=4096` leaves only WebAssembly's own limit. */
const MEGABYTES = Number(process.env.SWEEPCAST_MEGABYTES ?? 96);

setFlagsFromString(`--wasm-max-mem-pages=${MEGABYTES * PAGES_IN_A_MEGABYTE}`);
