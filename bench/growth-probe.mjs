// Builds and uses a swarm or a hull of the size given, and prints its times and memory as JSON.

import { scene } from './scenes.mjs';
import { onASphere } from './sphere-points.mjs';
import { microsecondsEach, roundPace, takeTurns } from './timing.mjs';
import { loadWatched } from './watched.mjs';

const QUERIES = 1000;

const { sweepcast, memory } = await loadWatched();
const { World } = await import('../dist/index.js');

/**
 * @param {() => number} work
 * @param {import('./timing.mjs').Pace} pace
 * @param {() => void} [prepare]
 */
const milliseconds = (work, pace, prepare) => takeTurns({ work }, pace, prepare).work.time;

/** @param {(index: number) => unknown} query */
function microsecondsFor(query) {
  const askAll = () => {
    for (let index = 0; index < QUERIES; index++) query(index);
    return QUERIES;
  };
  return microsecondsEach(takeTurns({ askAll }, roundPace(9)), QUERIES).askAll.time;
}

/** @param {number} size */
function swarm(size) {
  const stage = scene('swarm', size);
  const start = performance.now();
  const { frame, cast } = sweepcast(stage);
  const adding = performance.now() - start;
  const frames = milliseconds(frame, { warmUp: 16, blocks: 3, blockLength: 16 }, stage.advance);
  const megabytes = memory.buffer.byteLength / 1e6;
  const rays = stage.rays(QUERIES);
  const ray = microsecondsFor((index) => cast(rays.subarray(6 * index, 6 * index + 6)));
  return { 'Adding them, ms': adding, 'A frame, ms': frames, 'A ray, µs': ray, "The module's memory, MB": megabytes };
}

/** @param {number} size */
function hull(size) {
  const [world, points] = [new World(), Float32Array.from(onASphere(size, 1).flat())];
  const add = () => world.add({ type: 'convex', points });
  const building = milliseconds(add, roundPace(5), () => world.clear());
  const [[id], box] = [world.ids(), world.add({ type: 'box', size: [0.2, 0.2, 0.2] })];
  const spots = onASphere(QUERIES, 2);
  const [origins, directions] = [3, -1].map((factor) => spots.map((spot) => spot.map((value) => factor * value)));
  const ray = microsecondsFor((index) => world.raycast(origins[index], directions[index]));
  const contact = microsecondsFor((index) => {
    world.setTransform(box, spots[index]);
    world.contact(id, box);
  });
  const megabytes = memory.buffer.byteLength / 1e6;
  return {
    'Building it, ms': building,
    'A ray, µs': ray,
    'A contact, µs': contact,
    "The module's memory, MB": megabytes,
  };
}

const [subject, size] = process.argv.slice(2);
console.log(JSON.stringify((subject === 'hull' ? hull : swarm)(Number(size))));
