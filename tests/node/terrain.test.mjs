// Heightfields: holes, edits, and the solid ground under them.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { closestPoint, contains, createGeometry, intersects } from 'sweepcast';
import { worldOf } from '../support/cases.mjs';
import { box, near, pairNames, refused, sphere } from '../support/checks.mjs';
import { compareWorlds, DOWN, fieldAsMesh, flatField } from '../support/grids.mjs';
import { seeded } from '../support/random.mjs';
import { BODIES, SKIN } from '../support/walking.mjs';

const heightAt = (world, x, z, options) => world.raycast([x, 50, z], DOWN, options)?.point.y;
const block = (row, column, side, height) => ({
  row,
  column,
  rows: side,
  columns: side,
  heights: Array(side ** 2).fill(height),
});

function randomField({ pick, between, chance, rotation, vector }) {
  const [rows, columns] = [pick([2, 5, 33, 34, 70]), pick([2, 32, 33, 65, 66])];
  const heights = Float32Array.from({ length: rows * columns }, () => between(-1, 1));
  const holes = Uint8Array.from({ length: (rows - 1) * (columns - 1) }, (_, at) => at > 0 && chance(0.2));
  const place = chance(0.5) ? { rotation: rotation(), scale: vector(0.5, 1.5), position: vector(-1, 1) } : {};
  return { type: 'heightfield', heights, holes, rows, columns, size: [20, between(0.2, 2), 20], ...place };
}

test('a field with holes is the mesh of its other cells, before and after edits', () => {
  let hits = 0;
  for (let seed = 1; seed <= 20; seed++) {
    const random = seeded(seed);
    const field = randomField(random);
    const world = worldOf(field);
    for (let edit = 0; edit < seed % 4; edit++) {
      const [row, column] = [field.rows, field.columns].map((count) => Math.floor(random.between(0, count)));
      const [rows, columns] = [field.rows - row, field.columns - column].map((left) =>
        Math.ceil(random.between(0, left)),
      );
      const heights = Array.from({ length: rows * columns }, () => random.between(-2, 2));
      const holes = random.chance(0.5)
        ? Array.from({ length: (rows - 1) * (columns - 1) }, () => random.pick([0, 0, 256]))
        : undefined;
      world.setHeights(1, { row, column, rows, columns, heights, holes });
      for (const [at, height] of heights.entries())
        field.heights[(row + Math.floor(at / columns)) * field.columns + column + (at % columns)] = height;
      for (const [at, hole] of holes?.entries() ?? [])
        field.holes[(row + Math.floor(at / (columns - 1))) * (field.columns - 1) + column + (at % (columns - 1))] =
          hole / 256;
    }
    const mesh = worldOf(fieldAsMesh(field));
    assert.deepEqual(world.debugLines(), worldOf(field).debugLines());
    for (const corner of ['min', 'max']) near(world.bounds(1)[corner], mesh.bounds(1)[corner]);
    hits += compareWorlds(
      random,
      [world, mesh],
      () => random.vector(-8, 8),
      150,
      (a, b) => assert.deepEqual(a, b),
    );
    // A change of size takes every sample and hole out of the module and back.
    world.set(1, { size: [7, 1, 9] });
    assert.deepEqual(world.debugLines(), worldOf({ ...field, size: [7, 1, 9] }).debugLines());
  }
  assert.ok(hits > 500, `${hits} hits`);
});

test('an edit is seen at once, and not by copies or saved states', () => {
  const shape = { type: 'geometry', geometry: createGeometry(flatField(65, 64)), static: true };
  const world = worldOf(shape, { ...shape, position: [100, 0, 0] }, sphere(0.5, [0, 2, 0]));
  const state = world.save();
  assert.deepEqual(pairNames(world.step().pairs), []);
  world.setHeights(1, block(31, 31, 3, 2));
  assert.deepEqual(
    [heightAt(world, 0.9, 0.9), heightAt(world, 100.9, 0.9), pairNames(world.step().began)],
    [2, 0, ['1-3']],
  );
  world.load(state);
  assert.equal(heightAt(world, 0.9, 0.9), 0);
});

test('a field of nothing but holes touches nothing, until one is filled', () => {
  const world = worldOf(flatField(2, 2, { holes: [1] }));
  assert.equal(heightAt(world, 0, 0), undefined);
  world.setHeights(1, { row: 0, column: 0, rows: 2, columns: 2, holes: [0] });
  assert.equal(heightAt(world, 0, 0), 0);
});

test('a character rises and falls with the ground that is edited under it', () => {
  for (const solid of [false, true]) {
    for (const body of Object.values(BODIES)) {
      const world = worldOf(flatField(17, 16, { solid, static: true }), { ...body, position: [0.3, SKIN, 0.2] });
      world.move(2, [0, -0.1, 0]);
      for (const height of [0.2, 5, 1]) {
        world.setHeights(1, block(5, 5, 7, height));
        const { position, grounded } = world.move(2, [0, -9, 0]);
        near(position, [0.3, height + SKIN, 0.2], 1e-3);
        assert.ok(grounded);
      }
      world.setHeights(1, { row: 6, column: 6, rows: 5, columns: 5, holes: Array(16).fill(1) });
      near(world.move(2, [0, -9, 0]).position.y, -8 + SKIN, 1e-3);
    }
  }
});

test('all that is under a solid field is inside it, but for the shafts of its holes', () => {
  const holes = Array.from({ length: 64 }, (_, cell) => Number(cell === 9));
  const field = flatField(9, 8, { solid: true, holes });
  const world = worldOf(field, sphere(0.5, [1, -30, 1]), sphere(0.4, [-2.5, -30, -2.5]), sphere(0.5, [4.4, -30, 0]));
  assert.deepEqual(pairNames(world.step().pairs), ['1-2', '1-4']);
  const [buried, beside] = [world.contact(1, 2), world.contact(1, 4)];
  near([...Object.values(buried.normal), buried.depth], [0, 1, 0, 30.5], 1e-3);
  near([...Object.values(beside.normal), beside.depth], [1, 0, 0, 0.1], 1e-3);
  assert.deepEqual(
    [-9000, 0, 0.01].map((y) => contains(field, [0, y, 0])),
    [true, true, false],
  );
  assert.equal(contains({ ...field, solid: null, sensor: true }, [0, -1, 0]), false);
  assert.ok(intersects(field, flatField(2, 1, { position: [1, -5, 1] })));
  near(closestPoint(field, [1, -2, 1]), [1, -2, 1]);
  near(closestPoint(field, [1, -2, 1], { surface: true }), [1, 0, 1]);

  const only = { exclude: [2, 3, 4] };
  assert.deepEqual(world.raycast([0, -5, 0], DOWN, only), {
    id: 1,
    distance: 0,
    point: { x: 0, y: -5, z: 0 },
    normal: { x: 0, y: 1, z: 0 },
  });
  const wall = world.raycast([9, -5, 0.5], [-1, 0, 0], only);
  assert.deepEqual([wall.distance, wall.normal.x, wall.triangle], [5, 1, 2 * 39 + 1]);
  assert.equal(world.raycast([0, -5, -2.5], [-1, 0, 0], { ...only, inside: 'skip' }).distance, 3);
  near(world.nearest([0, -5, 0], only).normal, [0, 1, 0]);
  world.set(1, { solid: false });
  assert.deepEqual(pairNames(world.step().pairs), []);
});

test('a solid field agrees with the prisms under its triangles', () => {
  for (let seed = 1; seed <= 10; seed++) {
    const random = seeded(seed);
    const heights = Array.from({ length: 20 }, () => random.between(-1, 1));
    const holes = Array.from({ length: 12 }, (_, at) => Number(at > 0 && random.chance(0.3)));
    const place = { rotation: [...random.vector(-0.3, 0.3), 1], scale: random.vector(0.7, 1.3) };
    const field = { type: 'heightfield', heights, holes, rows: 4, columns: 5, size: [8, 1, 6] };
    const { vertices, indices } = fieldAsMesh(field);
    const prisms = holes.flatMap((isHole, cell) =>
      (isHole ? [] : [0, 3]).map((half) => {
        const corners = indices
          .slice(6 * cell + half, 6 * cell + half + 3)
          .map((at) => vertices.slice(3 * at, 3 * at + 3));
        return { type: 'convex', points: corners.flatMap(([x, y, z]) => [x, y, z, x, -40, z]), ...place };
      }),
    );
    const [world, apart] = [worldOf({ ...field, solid: true, ...place }), worldOf(...prisms)];
    for (let round = 0; round < 300; round++) {
      const [origin, probe] = [random.vector(-6, 6), box(random.vector(0.1, 1), random.vector(-6, 6))];
      const direction = random.vector(-3, 3).map((to, axis) => to - origin[axis]);
      const [found, expected] = [world, apart].map(
        (one) => one.raycast(origin, direction, { maxDistance: 20 })?.distance ?? 99,
      );
      near(found, expected, 1e-3);
      assert.equal(world.overlap(probe).length > 0, apart.overlap(probe).length > 0);
    }
  }
});

test('a character that is put under solid ground comes up, and rests as high as on a hollow field', () => {
  for (const body of Object.values(BODIES)) {
    const world = worldOf(flatField(129, 1000, { solid: true, static: true }), { ...body, position: [300, -20, 2] });
    near(world.move(2, [0, -0.1, 0]).position, [300, SKIN, 2], 1e-3);
  }
});

test('bad fields and patches are refused, and change nothing', () => {
  const world = worldOf(flatField(4, 3, { size: [3, 1e6, 3] }), sphere(1, [9, 9, 9]));
  for (const [patch, message] of [
    [block(3, 0, 2, 1), /^row \+ rows must be at most 4/],
    [block(0, 2 ** 32 - 1, 2, 1), /^column \+ columns/],
    [block(0, 0, 0, 1), /^rows must be greater than zero/],
    [{ ...block(0, 0, 2, 1), heights: [1, 1, 1, Number.NaN] }, /^heights at index 3/],
    [{ ...block(0, 0, 2, 1), heights: [1, 1, 1e4, 1] }, /^heights × size.y at index 2/],
    [{ ...block(0, 0, 2, 1), holes: [0, 0, 0, 0] }, /^holes must be a list of .* = 1 numbers/],
    [{ ...block(0, 0, 2, 1), holes: [Number.NaN] }, /^holes at index 0/],
    [{ row: 0, column: 0, rows: 2, columns: 2 }, /^patch must have heights, holes or both/],
  ]) {
    refused(() => world.setHeights(1, patch), 'invalid-argument', message);
  }
  refused(() => world.setHeights(2, block(0, 0, 1, 1)), 'invalid-argument', /must be a heightfield/);
  refused(
    () => world.add({ ...flatField(2, 1), rows: 2 ** 14, columns: 2 ** 14 }),
    'limit-exceeded',
    /134217728 samples/,
  );
  assert.deepEqual(world.bounds(1), { min: { x: -1.5, y: 0, z: -1.5 }, max: { x: 1.5, y: 0, z: 1.5 } });
});
