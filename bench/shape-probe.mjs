// Prints, as JSON, the bytes of the module's memory that each sample of a heightfield, or each point of a cloud, takes.

import { terrain } from './grids.mjs';
import { scan } from './scan.mjs';
import { loadWatched } from './watched.mjs';

/** Many copies are added, so that the room for one's lists, and what the memory grows ahead, count for little. */
const [COPIES, SIDE] = [48, 1025];

const { memory } = await loadWatched();
const { World } = await import('../dist/index.js');
const shape = process.argv[2] === 'points' ? scan(SIDE ** 2) : terrain(SIDE);
const [world, before] = [new World(), memory.buffer.byteLength];
for (let i = 0; i < COPIES; i++) world.add(shape);
console.log(JSON.stringify({ bytesEach: (memory.buffer.byteLength - before) / (COPIES * SIDE ** 2) }));
