// What a game with no library might write, tuned hard: a grid in plain JavaScript, for spheres and boxes only.

import { REACH } from '../contender.mjs';
import { GridRays } from './js-grid/rays.mjs';
import { GridWorld } from './js-grid/world.mjs';

/** @type {import('../contender.mjs').Entrant} */
export function jsGrid(scene) {
  const world = new GridWorld(scene, (i) => i & 1);
  const caster = new GridRays(world);
  let pairs = 0;
  return {
    frame() {
      world.step(scene.positions, scene.rotations);
      pairs += world.beganCount - world.endedCount;
      return pairs;
    },
    cast(rays) {
      let hits = 0;
      for (let i = 0; i < rays.length; i += 6) if (caster.raycast(rays, i, REACH) >= 0) hits++;
      return hits;
    },
  };
}
