// A small game with every kind of shape, and all that a state must remember: riders, bullets, poses, edits and churn.

import { createGeometry, World } from 'sweepcast';
import { box, sphere } from './checks.mjs';
import { seeded } from './random.mjs';

const CUBE = [0, 1, 2, 3, 4, 5, 6, 7].flatMap((at) => [at & 1, (at >> 1) & 1, at >> 2]);
const FACES = [
  0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4, 2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5,
];
const MESH = { type: 'mesh', vertices: CUBE, indices: FACES };
const PER_VERTEX = [0, 1, 2, 3, 4, 5, 6, 7];

export const EVERY_SHAPE = {
  heightfield: {
    type: 'heightfield',
    rows: 5,
    columns: 5,
    heights: Array.from({ length: 25 }, (_, at) => (at % 3) / 8),
    holes: Array.from({ length: 16 }, (_, at) => Number(at === 15)),
    size: [40, 1, 40],
  },
  voxels: { type: 'voxels', counts: [3, 2, 3], cells: Array.from({ length: 18 }, (_, at) => at % 2), cellSize: 0.5 },
  skin: {
    ...MESH,
    type: 'skin',
    joints: PER_VERTEX.flatMap(() => [0, 1, 0, 0]),
    weights: PER_VERTEX.flatMap((at) => (at & 2 ? [0.25, 0.75, 0, 0] : [1, 0, 0, 0])),
    morphs: [CUBE],
  },
  mesh: MESH,
  // Long thin triangles at an angle get a tree of their own, and the last has no area.
  slivers: {
    type: 'mesh',
    clockwise: true,
    vertices: [
      ...Array.from({ length: 40 }, (_, at) => [0, at / 64, 0, 2, 2, 2 + at / 64, 2, 2.01, 2 + at / 64]).flat(),
      ...Array(9).fill(0),
    ],
  },
  convex: { type: 'convex', points: [...CUBE, 0.5, 0.5, 0.5], rounding: 0.1 },
  rod: { type: 'convex', points: [0, 0, 0, 1, 1, 1, 2, 2, 2] },
  compound: {
    type: 'compound',
    parts: [
      { ...MESH, solid: true, scale: [1, 2, 1] },
      { type: 'aabb', min: [0, 0, 0], max: [1, 1, 2], position: [1, 0, 0] },
      { type: 'cone', radius: 0.5, height: 1, matrix: [1, 0, 0, 0, 0.5, 1, 0, 0, 0, 0, 1, 0, 0, 2, 0, 1] },
    ],
  },
  points: { type: 'points', vertices: Array.from({ length: 300 }, (_, at) => ((at * 37) % 101) / 50) },
  lines: { type: 'lines', vertices: CUBE, indices: FACES },
  sphere: { type: 'sphere', radius: 0.5 },
  box: { type: 'box', size: [1, 2, 1], rounding: 0.1 },
  aabb: { type: 'aabb', min: [0, 0, 0], max: [1, 1, 1] },
  capsule: { type: 'capsule', radius: 0.3, length: 1 },
  cylinder: { type: 'cylinder', radius: 0.5, height: 1 },
  cone: { type: 'cone', radius: 0.5, height: 1 },
  ellipsoid: { type: 'ellipsoid', size: [1, 2, 3] },
  segment: { type: 'segment', start: [0, 0, 0], end: [1, 1, 0] },
  sprite: { type: 'sprite', anchorY: 0, angle: 1 },
  ray: { type: 'ray', origin: [0, 9, 0], direction: [1, 0, 0] },
  plane: { type: 'plane', normal: [0, 1, 0], distance: 30 },
  halfspace: { type: 'halfspace', normal: [0, 1, 0], distance: -5 },
};

const COUNT = Object.keys(EVERY_SHAPE).length;
export const [TERRAIN, BLOCKS, SKIN, LIFT] = [1, 2, 3, COUNT + 1];
const WALKERS = [2, 3, 4, 5].map((at) => COUNT + at);

export const bones = (x) => [0, x].flatMap((shift) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, shift, 0, 0, 1]);

export function busyWorld(options) {
  const [world, geometries] = [new World(options), Object.values(EVERY_SHAPE).map(createGeometry)];
  for (const [at, geometry] of geometries.entries()) {
    const position = at === 0 ? [0, 0, 0] : [3 * (at % 5) - 6, 0.5, 3 * Math.floor(at / 5) - 6];
    world.add({ type: 'geometry', geometry, position, static: at === 0, data: at });
  }
  world.set(4, { sensor: true, pickSide: 'front', pickRanges: [{ start: 2, count: 3, side: 'back' }], owner: 7 });
  world.set(12, { offset: [0, 0.25, 0], offsetRotation: [0, 1, 0, 2], oneWay: [0, 1, 0], layers: 3 });
  world.add(box([3, 0.5, 3], [10, 1, 0]));
  for (const at of [0, 1, 2, 3]) world.add({ ...EVERY_SHAPE.capsule, position: [at < 2 ? 10 : 0, 2.1, at / 2] });
  return { world, geometries };
}

/** Plays the world's next tick, which depends on nothing but the world. Returns all that it gave. */
export function playTick(world) {
  const { tick } = world;
  const { between, vector, chance, pick } = seeded(tick + 1);
  world.setTransform(LIFT, [10 + tick / 16, 1 + (tick % 8) / 16, 0], [0, tick / 64, 0, 1]);
  world.setSkinPose(SKIN, { bones: bones((tick % 5) / 4), morphs: [(tick % 3) / 4] });
  if (chance(0.3)) world.setCells(BLOCKS, { from: [pick([0, 1, 2]), 1, 1], cells: pick([0, 1]) });
  if (chance(0.3)) world.setHeights(TERRAIN, { row: 2, column: 2, rows: 1, columns: 1, heights: [between(0, 1)] });
  for (const id of world.ids().filter((id) => id > WALKERS[3])) {
    if (chance(0.25)) world.remove(id);
    else world.setTransform(id, vector(-6, 6));
  }
  world.add(sphere(0.2, vector(-6, 6), { swept: true }));
  const moves = WALKERS.map((id) =>
    world.move(id, [between(-0.2, 0.2), -0.2, between(-0.2, 0.2)], { stepHeight: 0.3 }),
  );
  const { pairs, began, ended } = structuredClone(world.step());
  const impacts = Array.from({ length: pairs.length / 2 }, (_, at) => world.impact(pairs[2 * at], pairs[2 * at + 1]));
  return { moves, pairs, began, ended, impacts, hits: world.raycastAll([-9, 1, between(-6, 6)], [1, 0, 0]) };
}
