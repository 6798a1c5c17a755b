// Prints, as JSON, the memory of a world of 100,000 statics with `data`, and of a ring of 16 states with a spawn before each.

import { getHeapStatistics, setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { loadWatched } from './watched.mjs';

setFlagsFromString('--expose-gc');
const collect = runInNewContext('gc');
const { memory } = await loadWatched();
const { spawner } = await import('./spawner.mjs');

function used() {
  collect();
  return memory.buffer.byteLength + getHeapStatistics().used_heap_size;
}

const empty = used();
const { world, spawn } = spawner(100_000);
const alone = used() - empty;
const ring = Array.from({ length: 16 }, () => {
  spawn();
  world.step();
  return world.save();
});
console.log(JSON.stringify({ alone, withRing: used() - empty, states: ring.length, colliders: world.size }));
