// Builds and uses a swarm of the size given, and prints its times and memory as JSON.

import { scene } from './scenes.mjs';
import { microsecondsEach, roundPace, takeTurns } from './timing.mjs';
import { loadWatched } from './watched.mjs';

const RAYS = 1000;

const { sweepcast, memory } = await loadWatched();

const stage = scene('swarm', Number(process.argv[2]));
const start = performance.now();
const { frame, cast } = sweepcast(stage);
const adding = performance.now() - start;
const frames = takeTurns({ frame }, { warmUp: 16, blocks: 3, blockLength: 16 }, stage.advance);
const megabytes = memory.buffer.byteLength / 1e6;
const rays = stage.rays(RAYS);
const casts = microsecondsEach(takeTurns({ ray: () => cast(rays) }, roundPace(9)), RAYS);

console.log(
  JSON.stringify({
    'Adding them, ms': adding,
    'A frame, ms': frames.frame.time,
    'A ray, µs': casts.ray.time,
    "The module's memory, MB": megabytes,
  }),
);
