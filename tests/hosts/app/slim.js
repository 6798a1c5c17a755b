import { init, World } from 'sweepcast/slim';
import { play } from './play.js';
import { show } from './show.js';
// Each host has its own way to ask for a file's address, so the test writes this module.
import wasmUrl from './wasm-url.js';

await init(wasmUrl);
show(play(World));
