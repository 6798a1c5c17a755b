// Shapes that rest, land and slide on floors of many pieces, and small things beside huge ones.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { contains } from 'sweepcast';
import { castAt, touch, worldOf } from '../support/cases.mjs';
import { box, near, sphere } from '../support/checks.mjs';
import { CUBE } from '../support/meshes.mjs';
import { seeded } from '../support/random.mjs';

const UP = [0, 1, 0];
const DOWN = [0, -1, 0];
const FIELD = { type: 'heightfield', heights: Array(121).fill(0), rows: 11, columns: 11, size: [10, 1, 10] };
const TILES = [-2, 0, 2].map((x) => box([2, 1, 10], [x, -0.5, 0]));
/** Each reaches 0.5 below its position. */
const BODIES = [
  sphere(0.5),
  box([1, 1, 1]),
  { type: 'capsule', radius: 0.25, length: 0.5 },
  { type: 'cylinder', radius: 0.5, height: 1 },
];
const GRID = Array.from({ length: 81 }, (_, i) => [(i % 9) / 4 - 1, Math.floor(i / 9) / 4 - 1]);

test('a shape that lands from a height then slides over inner edges and seams', () => {
  const random = seeded(1);
  for (const world of [worldOf(FIELD), worldOf(...TILES)]) {
    for (const body of BODIES) {
      for (let drop = 0; drop < 100; drop++) {
        const height = random.between(5, 50);
        const { distance } = world.shapecast({ ...body, position: [-0.2, height, 0.1] }, DOWN);
        const landed = { ...body, position: [-0.2, height - distance, 0.1] };
        assert.equal(world.shapecast(landed, [1, 0, 0.3]), null, `${body.type} from ${height}`);
      }
    }
  }
});

test('a shape that is sunk in a mesh slides along it, and is stopped by its floor and by its wall', () => {
  const wall = [3, 0, -5, 3, 0, 5, 3, 9, 0];
  const strip = (x) => [x, 0, -5, x, 0, 5, x + 1, 0, 5, x, 0, -5, x + 1, 0, 5, x + 1, 0, -5];
  const world = worldOf({ type: 'mesh', vertices: [...[-3, -2, -1, 0, 1, 2].flatMap(strip), ...wall] });
  for (const body of BODIES) {
    const sunk = { ...body, position: [0.1, 0.4, 0.2] };
    assert.equal(world.shapecast(sunk, [-1, 0, 0]), null);
    near(world.shapecast(sunk, [1, 0, 0]).distance, 2.9 - (body.radius ?? 0.5));
    const { distance, normal } = world.shapecast(sunk, [-1, -1, 0]);
    assert.equal(distance, 0);
    near(normal, UP);
  }
});

test('a point and a flat box slide on a mesh', () => {
  for (const body of [sphere(0, [0.3, 0, 0.2]), box([1, 0, 1], [0.3, 0, 0.2])]) {
    assert.equal(worldOf(FIELD).shapecast(body, [1, 0, 0.5]), null);
  }
});

test('a shape that just rests on a mesh has the normal of its face, even along an edge', () => {
  const world = worldOf(FIELD, sphere(1));
  for (const body of BODIES) {
    for (const [x, z] of GRID) {
      world.set(2, { ...body, position: [x, 0.5, z] });
      near(world.contact(1, 2).normal, UP);
      near(world.shapecast(world.get(2), DOWN, { exclude: 2 }).normal, UP);
    }
  }
});

test('the normal at a point on a mesh is to its front, whichever way it is wound or mirrored', () => {
  for (const [x, z] of GRID) near(worldOf(FIELD).nearest([x, 0, z]).normal, UP);
  const normalOnTop = (changes) => worldOf({ ...CUBE, ...changes }).nearest([0.3, 1, 0.2]).normal;
  for (const scale of [1, -1, [-1, 1, 1]]) {
    near(normalOnTop({ scale }), UP);
    near(normalOnTop({ scale, clockwise: true }), DOWN);
  }
});

test('a huge triangle does not thicken the small ones of its mesh', () => {
  const far = 5e5;
  const level = { type: 'mesh', vertices: [-far, 0, -far, 0, 0, far, far, 0, -far, 0, 0, -1, 0, 2, 0, 0, 0, 1] };
  assert.equal(castAt(level, [0.001, 1, 0], [1, 0, 0]), null);
  assert.deepEqual(
    [0.25, 0.251].map((x) => touch(level, sphere(0.25, [x, 1, 0]))),
    [true, false],
  );
  near(worldOf(level).shapecast(sphere(0.25, [0.35, 1, 0]), [-1, 0, 0]).distance, 0.1);
});

test('a ray that starts just above a distant or huge hull misses it, unless it heads down', () => {
  const hull = { type: 'convex', points: CUBE.vertices };
  for (const [shape, origin] of [
    [{ ...hull, position: [1e5, -1, 0] }, [1e5, 1e-4, 0]],
    [{ ...hull, position: DOWN, scale: [5e5, 1, 5e5] }, [0, 1e-3, 0]],
  ]) {
    assert.equal(contains(shape, origin), false);
    for (const direction of [UP, [1, 0, 0]]) assert.equal(castAt(shape, origin, direction), null);
    near(castAt(shape, origin, DOWN).distance, origin[1], 1e-8);
  }
});

test('a margin is a distance, between two rays and between two meshes', () => {
  const ray = { type: 'ray', origin: [0, 0, 0], direction: [1, 0, 0] };
  for (const [shape, position, gap] of [
    [ray, [1, 1, 1], Math.SQRT2],
    [CUBE, [3, 3, 3], Math.sqrt(3)],
  ]) {
    const found = (margin) => worldOf(shape).overlap({ ...shape, position }, { margin });
    assert.deepEqual([found(gap - 0.01), found(gap + 0.01)], [[], [1]]);
  }
});

test('a heightfield keeps its other fields when it is given its own type and new heights', () => {
  const world = worldOf(FIELD);
  world.set(1, { type: 'heightfield', heights: Array(121).fill(2) });
  near(world.raycast([4, 5, 4], DOWN).distance, 3);
});
