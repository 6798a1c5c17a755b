// Builds a hull of the size given, and prints its time and memory as JSON.

import { onASphere } from './sphere-points.mjs';
import { roundPace, takeTurns } from './timing.mjs';
import { loadWatched } from './watched.mjs';

const { memory } = await loadWatched();
const { World } = await import('../dist/index.js');

const world = new World();
const points = Float32Array.from(onASphere(Number(process.argv[2]), 1).flat());

/** The ray catches any work that was put off. */
function build() {
  world.add({ type: 'convex', points });
  return world.raycast([3, 0, 0], [-1, 0, 0]) ? 1 : 0;
}

const timings = takeTurns({ build }, roundPace(5), () => world.clear());
console.log(JSON.stringify({ milliseconds: timings.build.time, megabytes: memory.buffer.byteLength / 1e6 }));
