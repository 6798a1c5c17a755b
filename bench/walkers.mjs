// A seeded crowd of characters that walk, fall and jump at random in a level.

import { init, World } from '../dist/index.js';
import { newVector } from './contender.mjs';
import { random } from './scenes.mjs';

/**
 * @import { BufferGeometry } from 'three'
 * @import { Shape, Vec3 } from '../dist/index.js'
 *
 * @typedef {object} Controller What each library in the race offers.
 * @property {(walker: number, position: Vec3) => void} place
 * @property {(displacements: Float32Array) => { positions: Float32Array, grounds: Uint32Array }} moveAll
 * @property {() => void} free
 */

await init();

export const CAPSULE = /** @type {const} */ ({ type: 'capsule', radius: 0.3, length: 1 });
export const GAIT = { maxSlope: Math.PI / 4, stepHeight: 0.35, snapToGround: 0.3, skin: 0.01 };

export const [FRAME, GRAVITY] = [1 / 60, 20];
const [JUMP_SPEED, FASTEST_FALL] = [7, 50];
/** For each frame. */
const [TURN_CHANCE, JUMP_CHANCE] = [0.02, 0.01];

/**
 * A `moveAll` for a controller that moves one walker at a time.
 * @param {number} count
 * @param {(walker: number, displacement: Vec3) => { position: Vec3, grounded: boolean }} move
 * @returns {Controller['moveAll']}
 */
export function oneByOne(count, move) {
  const [by, moves] = [newVector(), { positions: new Float32Array(3 * count), grounds: new Uint32Array(count) }];
  return (displacements) => {
    for (let i = 0; i < count; i++) {
      by.x = displacements[3 * i];
      by.y = displacements[3 * i + 1];
      by.z = displacements[3 * i + 2];
      const { position, grounded } = move(i, by);
      moves.positions[3 * i] = position.x;
      moves.positions[3 * i + 1] = position.y;
      moves.positions[3 * i + 2] = position.z;
      moves.grounds[i] = grounded ? 1 : 0;
    }
    return moves;
  };
}

/** @type {(geometry: BufferGeometry) => Shape} */
export const meshOf = ({ attributes, index }) => ({
  type: 'mesh',
  vertices: attributes.position.array,
  indices: index?.array,
});

/**
 * It moves all the walkers with one `moveMany`. By default they do not meet one another.
 * @param {BufferGeometry | Shape} level
 * @param {number} count
 * @param {{ shape?: Shape, meet?: boolean }} [walkers]
 */
export function sweepcastController(level, count, { shape = CAPSULE, meet = false } = {}) {
  const world = new World();
  world.add({ ...('attributes' in level ? meshOf(level) : level), static: true });
  const ids = Uint32Array.from({ length: count }, () => world.add({ ...shape, layers: 2, mask: meet ? 3 : 1 }));
  const [out, moves] = [{}, world.moveMany(new Uint32Array(count), new Float32Array(3 * count))];
  return {
    world,
    place: (/** @type {number} */ walker, /** @type {Vec3} */ position) => world.teleport(ids[walker], position),
    move: (/** @type {number} */ walker, /** @type {Vec3} */ by) => world.move(ids[walker], by, GAIT, out),
    moveAll: (/** @type {Float32Array} */ displacements) => world.moveMany(ids, displacements, GAIT, moves),
    free: () => world.dispose(),
  };
}

/**
 * Places in the clear, a little above a floor.
 * @param {BufferGeometry | Shape} level
 * @param {number} count
 * @param {boolean} [areApart] Whether they are clear of one another too.
 */
export function startsIn(level, count, areApart = false) {
  const { world, free } = sweepcastController(level, 0);
  const [{ min, max }, next] = [world.bounds(1), random(1)];
  const within = (/** @type {keyof Vec3} */ axis) => min[axis] + (max[axis] - min[axis]) * next();
  /** @type {Vec3[]} */
  const starts = [];
  while (starts.length < count) {
    const floor = world.raycast([within('x'), within('y') + 2, within('z')], [0, -1, 0], { backfaces: false, mask: 1 });
    if (!floor || floor.normal.y < 0.9) continue;
    const position = { ...floor.point, y: floor.point.y + 1.2 };
    if (world.overlap({ ...CAPSULE, position }, { margin: 0.25 }).length > 0) continue;
    starts.push(position);
    if (areApart) world.add({ type: 'sphere', radius: 0.1, position, layers: 2 });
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
export function crowd({ place, moveAll }, { starts, bottom }, speedOf) {
  const [next, displacements] = [random(2), new Float32Array(3 * starts.length)];
  const walkers = starts.map((start, i) => {
    place(i, start);
    return { heading: 2 * Math.PI * next(), rise: 0, speed: speedOf(i), jumps: false };
  });
  return () => {
    walkers.forEach((walker, i) => {
      // Drawn whether used or not, so that every library gets the same wishes.
      const turn = next() / TURN_CHANCE;
      walker.jumps = next() < JUMP_CHANCE;
      if (turn < 1) walker.heading = 2 * Math.PI * turn;
      walker.rise = Math.max(walker.rise - GRAVITY * FRAME, -FASTEST_FALL);
      displacements[3 * i] = Math.cos(walker.heading) * walker.speed * FRAME;
      displacements[3 * i + 1] = walker.rise * FRAME;
      displacements[3 * i + 2] = Math.sin(walker.heading) * walker.speed * FRAME;
    });
    const { positions, grounds } = moveAll(displacements);
    let standing = 0;
    walkers.forEach((walker, i) => {
      if (grounds[i] !== 0) {
        walker.rise = walker.jumps ? JUMP_SPEED : 0;
        standing++;
      } else if (positions[3 * i + 1] < bottom) {
        place(i, starts[i]);
        walker.rise = 0;
      }
    });
    return standing;
  };
}
