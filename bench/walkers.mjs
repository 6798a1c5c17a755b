// A seeded crowd of capsules that walk, fall and jump at random in a level. They do not meet one another.

import { init, World } from '../dist/index.js';
import { newVector } from './contender.mjs';
import { random } from './scenes.mjs';

/**
 * @import { BufferGeometry } from 'three'
 * @import { Vec3 } from '../dist/index.js'
 *
 * @typedef {object} Controller What each library in the race offers.
 * @property {(walker: number, position: Vec3) => void} place
 * @property {(walker: number, displacement: Vec3) => { position: Vec3, grounded: boolean }} move
 * @property {() => void} free
 */

await init();

export const CAPSULE = /** @type {const} */ ({ type: 'capsule', radius: 0.3, length: 1 });
export const GAIT = { maxSlope: Math.PI / 4, stepHeight: 0.35, snapToGround: 0.3, skin: 0.01 };

const FRAME = 1 / 60;
const [GRAVITY, JUMP_SPEED, FASTEST_FALL] = [20, 7, 50];
/** For each frame. */
const [TURN_CHANCE, JUMP_CHANCE] = [0.02, 0.01];

/**
 * @param {BufferGeometry} geometry
 * @param {number} count
 * @param {import('../dist/index.js').Shape} [shape]
 */
export function sweepcastController({ attributes, index }, count, shape = CAPSULE) {
  const world = new World();
  world.add({ type: 'mesh', vertices: attributes.position.array, indices: index?.array, static: true });
  const ids = Array.from({ length: count }, () => world.add({ ...shape, layers: 2, mask: 1 }));
  const out = { position: newVector(), grounded: false, ground: null, hits: [] };
  return {
    world,
    place: (/** @type {number} */ walker, /** @type {Vec3} */ position) => world.teleport(ids[walker], position),
    move: (/** @type {number} */ walker, /** @type {Vec3} */ by) => world.move(ids[walker], by, GAIT, out),
    free: () => world.dispose(),
  };
}

/**
 * Places in the clear, a little above a floor.
 * @param {BufferGeometry} geometry
 * @param {number} count
 */
export function startsIn(geometry, count) {
  const { world, free } = sweepcastController(geometry, 0);
  const [{ min, max }, next] = [world.bounds(1), random(1)];
  const within = (/** @type {keyof Vec3} */ axis) => min[axis] + (max[axis] - min[axis]) * next();
  /** @type {Vec3[]} */
  const starts = [];
  while (starts.length < count) {
    const floor = world.raycast([within('x'), within('y') + 2, within('z')], [0, -1, 0], { backfaces: false });
    if (!floor || floor.normal.y < 0.9) continue;
    const position = { ...floor.point, y: floor.point.y + 1.2 };
    if (world.overlap({ ...CAPSULE, position }, { margin: 0.25 }).length === 0) starts.push(position);
  }
  free();
  return { starts, bottom: min.y - 5 };
}

/**
 * Returns a function that plays one frame, and counts the walkers on the ground. One who falls off starts again.
 * @param {Controller} controller
 * @param {ReturnType<typeof startsIn>} level
 * @param {(walker: number) => number} speedOf In units a second.
 */
export function crowd({ place, move }, { starts, bottom }, speedOf) {
  const [next, displacement] = [random(2), newVector()];
  const walkers = starts.map((start, i) => {
    place(i, start);
    return { heading: 2 * Math.PI * next(), rise: 0, speed: speedOf(i) };
  });
  return () => {
    let standing = 0;
    walkers.forEach((walker, i) => {
      // Drawn whether used or not, so that every library gets the same wishes.
      const [turn, jump] = [next() / TURN_CHANCE, next() < JUMP_CHANCE];
      if (turn < 1) walker.heading = 2 * Math.PI * turn;
      walker.rise = Math.max(walker.rise - GRAVITY * FRAME, -FASTEST_FALL);
      displacement.x = Math.cos(walker.heading) * walker.speed * FRAME;
      displacement.y = walker.rise * FRAME;
      displacement.z = Math.sin(walker.heading) * walker.speed * FRAME;
      const { position, grounded } = move(i, displacement);
      if (grounded) [walker.rise, standing] = [jump ? JUMP_SPEED : 0, standing + 1];
      if (position.y >= bottom) return;
      place(i, starts[i]);
      walker.rise = 0;
    });
    return standing;
  };
}
