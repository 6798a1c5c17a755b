// Prints, as JSON, the bytes of the module's memory that each sample of a heightfield takes.

import { terrain } from './grids.mjs';
import { loadWatched } from './watched.mjs';

/** Many fields are added, so that the room for one field's lists, and what the memory grows ahead, count for little. */
const [FIELDS, SAMPLES] = [64, 1025];

const { memory } = await loadWatched();
const { World } = await import('../dist/index.js');
const [world, field, before] = [new World(), terrain(SAMPLES), memory.buffer.byteLength];
for (let i = 0; i < FIELDS; i++) world.add(field);
console.log(JSON.stringify({ bytesEach: (memory.buffer.byteLength - before) / (FIELDS * SAMPLES ** 2) }));
