// Worlds that are known to break a sweep. In each, every collider is dynamic and sways about its home.

import { random } from './scenes.mjs';

/**
 * @import { Shape, Stage } from './contender.mjs'
 *
 * @typedef {{ shape: Shape, home: number[], rotation: number[], sway: number[] }} Member
 * @typedef {(i: number, count: number, next: () => number) => Member} Maker
 *
 * @typedef {object} HardWorld
 * @property {string} about
 * @property {Maker} make
 * @property {number} [most] A cap on the size, for a world whose work must grow with the square of it.
 * @property {Shape} [refused] What `add` must turn away.
 */

const UNIT = [1, 1, 1];

/** @type {(size: number[]) => Shape} */
const box = (size) => ({ type: 'box', size });

/** @type {(radius: number) => Shape} */
const sphere = (radius) => ({ type: 'sphere', radius });

/** @type {(room: number[], next: () => number) => number[]} */
const within = (room, next) => room.map((side) => (next() - 0.5) * side);

/** @type {(volume: number) => number[]} */
const cube = (volume) => Array(3).fill(Math.cbrt(volume));

/** @type {(vector: number[]) => number[]} */
const normalised = (vector) => vector.map((part) => part / Math.hypot(...vector));

/**
 * Anywhere in a room, turned any way, and swaying on its own.
 * @type {(shape: Shape, room: number[], next: () => number, reach?: number) => Member}
 */
const loose = (shape, room, next, reach = 1) => ({
  shape,
  home: within(room, next),
  rotation: normalised(within([1, 1, 1, 1], next)),
  sway: within(Array(3).fill(2 * reach), next),
});

/**
 * Upright, and swaying in step with others like it, so that what is flush stays flush.
 * @type {(shape: Shape, home: number[]) => Member}
 */
const fixed = (shape, home) => ({ shape, home, rotation: [0, 0, 0, 1], sway: [1, 0, 0.7] });

/** @type {(i: number, next: () => number, scale?: number) => Shape} */
const sphereOrBox = (i, next, scale = 1) =>
  i & 1 ? box(UNIT.map(() => scale * (0.5 + next()))) : sphere((scale * (0.5 + next())) / 2);

/**
 * As in `swarm`.
 * @type {Maker}
 */
const crowd = (i, count, next) => loose(sphereOrBox(i, next), cube(12 * count), next);

/** @type {Maker} */
function onPlane(i, count, next) {
  const side = Math.sqrt(5 * count);
  const { shape, home, sway } = loose(sphereOrBox(i, next), [side, side, 0], next);
  return { shape, home, rotation: normalised(within([0, 0, 1, 1], next)), sway: [sway[0], sway[1], 0] };
}

/**
 * Two boxes share each site, so that there are pairs to find.
 * @type {Maker}
 */
function onLattice(i, count) {
  const side = Math.ceil(Math.cbrt(count / 2));
  const home = [1, side, side * side].map((stride) => 256 * (Math.floor((i >> 1) / stride) % side));
  return fixed(box(UNIT), home);
}

/**
 * Tiny spheres make tiny cells, and one in fifty is as far off as a collider may be.
 * @type {Maker}
 */
function nearOrFar(i, count, next) {
  if (i % 100 < 2) return fixed(sphere(0.01), [i >> 1, 1e9, -1e9]);
  return loose(sphere(0.01), cube(1e-4 * count), next, 0.02);
}

/**
 * One in a hundred has a box standing on it.
 * @type {Maker}
 */
function tileOrBox(i, count) {
  const side = Math.ceil(Math.sqrt(count));
  const stands = i % 100 === 99;
  const place = stands ? i - 1 : i;
  const [x, z] = [0.3 * (place % side), 0.3 * Math.floor(place / side)];
  return stands ? fixed(box([0.7, 0.7, 0.7]), [x, 0.65, z]) : fixed(box([0.3, 0.3, 0.3]), [x, 0.15, z]);
}

/** @type {Maker} */
function rodOrCrowd(i, count, next) {
  if (i % 250 > 0) return crowd(i, count, next);
  return fixed(box(UNIT.map((side, axis) => (axis === i % 3 ? 1e4 : side))), within(cube(12 * count), next));
}

/** @type {Record<string, HardWorld>} */
export const HARD_WORLDS = {
  bullets: {
    about: 'One large trigger to 20 bullets',
    make: (i, count, next) => loose(i % 21 ? sphere(0.05) : box([30, 30, 30]), cube(2500 * count), next),
  },
  flat: { about: 'A 2D game at z = 0', make: onPlane },
  lattice: { about: 'A lattice with a round pitch', make: onLattice },
  ell: {
    about: 'An L of tiles',
    make: (i) => fixed(box(UNIT), i & 1 ? [4 + (i >> 3), 0, (i >> 1) % 4] : [(i >> 1) % 4, 0, i >> 3]),
  },
  crossing: {
    about: 'Two corridors',
    make: (i, count, next) => loose(sphereOrBox(i, next), i & 2 ? [count / 3, 4, 4] : [4, 4, count / 3], next),
  },
  far: { about: 'Coordinates of 2³¹ cells and more', make: nearOrFar },
  giant: {
    about: 'A radius of 1e9 (1e39 is refused)',
    make: (i, count, next) => (i === 0 ? fixed(sphere(1e9), [0, 0, 0]) : crowd(i, count, next)),
    refused: sphere(1e39),
  },
  tiles: { about: 'Tiles of pitch 0.3', make: tileOrBox },
  spans: { about: 'Boxes that span 64 cells and more', make: rodOrCrowd },
  stray: {
    about: 'One stray at 1e8',
    make: (i, count, next) => (i === 0 ? fixed(sphere(1), [1e8, 1e8, 1e8]) : crowd(i, count, next)),
  },
  beams: {
    about: 'Long rotated beams',
    make: (_, count, next) => loose(box([60, 0.1, 0.1]), cube(43 * count), next),
    most: 5000,
  },
  pool: { about: 'A pool parked at one point', make: () => fixed(sphere(0.1), [0, 0, 0]), most: 5000 },
};

export const worldNames = Object.keys(HARD_WORLDS);

/**
 * @param {string} name
 * @param {number} count
 * @returns {Stage}
 */
export function hardWorld(name, count, seed = 1) {
  const next = random(seed);
  const members = Array.from({ length: count }, (_, i) => HARD_WORLDS[name].make(i, count, next));
  const homes = Float64Array.from(members.flatMap(({ home }) => home));
  const sways = Float64Array.from(members.flatMap(({ sway }) => sway));
  const positions = Float32Array.from(homes);
  let frame = 0;
  return {
    moving: count,
    shapes: members.map(({ shape }) => shape),
    positions,
    rotations: Float32Array.from(members.flatMap(({ rotation }) => rotation)),
    advance() {
      const swing = Math.sin(0.15 * ++frame);
      for (let j = 0; j < homes.length; j++) positions[j] = homes[j] + swing * sways[j];
    },
  };
}
