import { World } from '../dist/index.js';

/**
 * A world of statics that each have `data`, and a function that replaces its one bullet.
 * @param {number} statics
 */
export function spawner(statics) {
  const world = new World();
  for (let at = 0; at < statics; at++) {
    world.add({ type: 'box', size: [1, 1, 1], position: [2 * (at % 316), 0, at / 158], static: true, data: at });
  }
  let bullet = 0;
  const spawn = () => {
    world.remove(bullet);
    bullet = world.add({ type: 'sphere', radius: 0.1, position: [0, 5, 0], data: 'bullet' });
  };
  spawn();
  world.step();
  return { world, spawn };
}
