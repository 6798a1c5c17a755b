import { init, World } from '../dist/index.js';
import { copyVector, REACH } from './contender.mjs';

/**
 * Adds a scene's colliders to a world, and returns the ids of those that move.
 * @param {World} world
 * @param {import('./scenes.mjs').Scene} scene
 */
export function populate(world, { count, moving, sizes, positions, rotations }) {
  const ids = Uint32Array.from({ length: count }, (_, i) =>
    world.add({
      ...(i & 1
        ? { type: 'box', size: sizes.subarray(3 * i, 3 * i + 3) }
        : { type: 'sphere', radius: sizes[3 * i] / 2 }),
      position: positions.subarray(3 * i, 3 * i + 3),
      rotation: rotations.subarray(4 * i, 4 * i + 4),
      static: i >= moving,
    }),
  );
  return ids.subarray(0, moving);
}

/** @type {import('./contender.mjs').Entrant} */
export async function sweepcast(scene) {
  await init();
  const world = new World();
  const ids = populate(world, scene);
  const vector = () => ({ x: 0, y: 0, z: 0 });
  const [origin, direction, options] = [vector(), vector(), { maxDistance: REACH }];
  const hit = { id: 0, distance: 0, point: vector(), normal: vector() };
  let pairs = 0;
  return {
    frame() {
      world.setTransforms(ids, scene.positions, scene.rotations);
      const { began, ended } = world.step();
      pairs += (began.length - ended.length) / 2;
      return pairs;
    },
    cast(rays) {
      let hits = 0;
      for (let i = 0; i < rays.length; i += 6) {
        copyVector(origin, rays, i);
        copyVector(direction, rays, i + 3);
        if (world.raycast(origin, direction, options, hit)) hits++;
      }
      return hits;
    },
    free: () => world.dispose(),
  };
}
