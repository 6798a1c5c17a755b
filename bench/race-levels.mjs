// Races rays against the real levels, beside three-mesh-bvh.

import { init, World } from '../dist/index.js';
import { copyVector } from './contender.mjs';
import { absenceOf, LEVELS, loadLevel, raysIn } from './levels.mjs';
import { threeMeshBvh } from './peers/three-mesh-bvh.mjs';
import { medians, printCells, printRow, takeTurns } from './timing.mjs';

const RAYS = 100_000;
const ROUNDS = 9;

/**
 * @param {Float32Array} rays
 * @param {(rays: Float32Array, at: number) => unknown} cast
 */
function countHits(rays, cast) {
  let hits = 0;
  for (let at = 0; at < rays.length; at += 6) if (cast(rays, at)) hits++;
  return hits;
}

/** @param {Uint32Array} ids */
function countIds(ids) {
  let hits = 0;
  for (let ray = 0; ray < ids.length; ray++) hits += Math.min(ids[ray], 1);
  return hits;
}

/**
 * @param {World} world
 * @param {Float32Array} rays
 */
function ourTurns(world, rays) {
  const vector = () => ({ x: 0, y: 0, z: 0 });
  const [origin, direction] = [vector(), vector()];
  const hit = { id: 0, distance: 0, point: vector(), normal: vector() };
  const hits = world.raycastMany(rays);
  const cast = (/** @type {Float32Array} */ rays, /** @type {number} */ at) => {
    copyVector(origin, rays, at);
    copyVector(direction, rays, at + 3);
    return world.raycast(origin, direction, undefined, hit);
  };
  return {
    raycast: () => countHits(rays, cast),
    raycastMany: () => countIds(world.raycastMany(rays, undefined, hits).ids),
  };
}

/** @param {string} name */
async function race(name) {
  const geometry = await loadLevel(name);
  const rays = raysIn(geometry, RAYS);
  const world = new World();
  world.add({
    type: 'mesh',
    vertices: geometry.attributes.position.array,
    indices: geometry.index?.array,
    static: true,
  });
  const theirs = threeMeshBvh(geometry);
  const turns = { ...ourTurns(world, rays), 'three-mesh-bvh': () => countHits(rays, theirs) };
  const [one, many, peer] = medians(ROUNDS, () => takeTurns(turns)).map((time) => (1000 * time) / RAYS);
  printRow(name, 'raycast, µs', [one, peer]);
  printRow(name, 'raycastMany, µs', [many, peer]);
  world.dispose();
}

await init();
console.log('The nearest hit of each ray. In brackets, how many times as long as Sweepcast.\n');
printCells(['Level', 'Work', 'Sweepcast', 'three-mesh-bvh']);
for (const name of LEVELS) {
  if (absenceOf(name)) console.log(`Skipped: ${absenceOf(name)}`);
  else await race(name);
}
