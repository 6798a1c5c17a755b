// Voxels, against a box for each block.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createGeometry } from 'sweepcast';
import { worldOf } from '../support/cases.mjs';
import { box, near, pairNames, refused, sphere } from '../support/checks.mjs';
import { compareWorlds, DOWN, placeOf, voxelsAsBoxes, voxelsOf } from '../support/grids.mjs';
import { seeded } from '../support/random.mjs';
import { BODIES, SKIN } from '../support/walking.mjs';

/** Its top is at y = 0. */
const chunk = (x, z) => voxelsOf([16, 8, 16], (_, y) => y < 4, { position: [16 * x, -4, 16 * z], static: true });

test('voxels are their blocks, before and after edits', () => {
  let hits = 0;
  for (let seed = 1; seed <= 16; seed++) {
    const random = seeded(seed);
    const counts = random.pick([
      [3, 4, 5],
      [17, 3, 33],
      [70, 2, 4],
      [6, 18, 16],
    ]);
    const cellSize = random.chance(0.5) ? [1, 1, 1] : random.vector(0.3, 1.5);
    const share = random.pick([0.1, 0.5, 0.9]);
    const shape = voxelsOf(counts, () => random.chance(share), { cellSize });
    const world = worldOf(shape);
    for (let edit = 0; edit < 3 * (seed % 3); edit++) {
      const from = counts.map((count) => Math.floor(random.between(0, count)));
      const size = counts.map((count, axis) => Math.ceil(random.between(0, count - from[axis])));
      const value = random.pick([0, 7, undefined]);
      const cells = Array.from({ length: size[0] * size[1] * size[2] }, () => value ?? random.pick([0, 0.5]));
      world.setCells(1, { from, counts: size, cells: value ?? cells });
      for (const [at, cell] of cells.entries()) {
        const [x, y, z] = placeOf(at, size).map((offset, axis) => from[axis] + offset);
        shape.cells[x + counts[0] * (y + counts[1] * z)] = Math.sign(cell);
      }
    }
    assert.deepEqual(world.debugLines(), worldOf(shape).debugLines());
    const place = seed % 2 ? { rotation: [...random.vector(-0.1, 0.1), 1], scale: random.vector(0.8, 1.2) } : {};
    world.set(1, { cellSize, ...place });
    const boxes = worldOf(...voxelsAsBoxes({ ...shape, ...place }));
    const point = () => counts.map((count, axis) => random.between(-2, count * cellSize[axis] + 2));
    hits += compareWorlds(random, [world, boxes], point, 250, (found, expected) => {
      assert.deepEqual([found.part, found.triangle], [boxes.data(expected.id), undefined]);
      near(found.normal, expected.normal);
    });
  }
  assert.ok(hits > 800, `${hits} hits`);
});

test('a ray along the lines of the grid never slips between blocks', () => {
  const world = worldOf(chunk(0, 0));
  for (let x = 0; x <= 16; x++) assert.equal(world.raycast([x, 3, 16 - x], DOWN).distance, 3);
  assert.equal(world.raycast([-2, 0, 5], [1, 0, 0]).distance, 2);
});

test('a contact leads out of the whole volume, and never through a seam', () => {
  const random = seeded(1);
  const world = worldOf(chunk(0, 0), sphere(1));
  for (const body of Object.values(BODIES)) {
    for (const depth of [0.01, 0.25, 0.7, 1.7]) {
      world.set(2, {
        ...body,
        offset: body.offset ?? [0, 0, 0],
        position: [random.pick([8, 8.02, 8.5]), -depth, random.between(6, 9)],
      });
      const contact = world.contact(1, 2);
      near([...Object.values(contact.normal), contact.depth], [0, 1, 0, depth], 1e-3);
    }
  }
});

test('a character crosses the seams of cells and of chunks as it does one box', () => {
  for (const body of Object.values(BODIES)) {
    for (const [x, z] of [
      [0.11, 0],
      [0.07, 0.07],
      [-0.013, 0.2],
    ]) {
      const walker = { ...body, position: [14, SKIN, 14] };
      const worlds = [
        worldOf(walker, chunk(0, 0), chunk(1, 0), chunk(0, 1), chunk(1, 1)),
        worldOf(walker, box([99, 2, 99], [0, -1, 0])),
      ];
      for (let frame = 0; frame < 60; frame++) {
        const [found, expected] = worlds.map((world) => world.move(1, [x, -0.05, z], { stepHeight: 0.3 }));
        near(found.position, expected.position, 1e-4);
        near(found.ground.normal, [0, 1, 0]);
      }
    }
  }
});

test('a character slides along a wall that two chunks share', () => {
  const wall = (x) => voxelsOf([16, 4, 4], (_, y, z) => y < 1 || z < 1, { position: [x, -1, -1], static: true });
  for (const body of Object.values(BODIES)) {
    const world = worldOf({ ...body, position: [12, SKIN, 0.4] }, wall(0), wall(16));
    for (let frame = 0; frame < 80; frame++) world.move(1, [0.1, -0.05, -0.05]);
    near(world.getPosition(1), [20, SKIN, 0.3 + SKIN], 2e-3);
  }
});

test('a character falls when its block is dug, and is lifted by one that is placed at its feet', () => {
  for (const body of Object.values(BODIES)) {
    const world = worldOf({ ...body, position: [15.5, SKIN, 8.5] }, chunk(0, 0), chunk(1, 0));
    const settle = () => world.move(1, [0, -3, 0]).position;
    settle();
    world.setCells(2, { from: [15, 3, 8], cells: 0 });
    near(settle(), [15.5, SKIN - 1, 8.5], 1e-3);
    world.setCells(2, { from: [15, 3, 8], cells: 1 });
    near(settle(), [15.5, SKIN, 8.5], 1e-3);
  }
});

test('a character that is put inside the ground gets out, even beside another chunk', () => {
  const deep = (x) => voxelsOf([16, 16, 16], (_, y) => y < 12, { position: [x, -12, 0], static: true });
  for (const body of Object.values(BODIES)) {
    for (const x of [8, 15.2, 16]) {
      const world = worldOf({ ...body, position: [x, -3, 8] }, deep(0), deep(16));
      near(world.move(1, [0, -0.1, 0]).position.y, SKIN, 1e-3);
    }
  }
});

test('an edit changes the next pairs, and neither a copy nor a saved state', () => {
  const shape = { type: 'geometry', geometry: createGeometry(voxelsOf([4, 4, 4], () => 0)), static: true };
  const world = worldOf(shape, shape, sphere(0.2, [1.5, 1.5, 1.5]));
  const state = world.save();
  assert.deepEqual(pairNames(world.step().pairs), []);
  world.setCells(1, { from: { x: 1, y: 1, z: 1 }, cells: 1 });
  assert.deepEqual([pairNames(world.step().pairs), world.nearest([1.5, 1.5, 1.5], { exclude: 3 }).part], [['1-3'], 21]);
  world.load(state);
  assert.deepEqual(pairNames(world.step().pairs), []);
});

test('bad voxels and patches are refused, and change nothing', () => {
  const full = voxelsOf([2, 2, 2], () => 1);
  const world = worldOf(full, sphere(1, [9, 9, 9]));
  for (const [patch, message] of [
    [{ from: [0, 1, 0], counts: [1, 2, 1], cells: 0 }, /^from.y \+ counts.y must be at most 2/],
    [{ from: [0, -1, 0], cells: 0 }, /^from.y must be a whole number/],
    [{ from: [0, 0, 0], counts: [2, 1, 1], cells: [0, Number.NaN] }, /^cells at index 1/],
    [{ from: [0, 0, 0], cells: [0, 0] }, /^cells must be a list of .* = 1 numbers/],
    [{ from: [0, 0, 0] }, /^cells must be a finite number/],
  ]) {
    refused(() => world.setCells(1, patch), 'invalid-argument', message);
  }
  refused(() => world.setCells(2, { from: [0, 0, 0], cells: 0 }), 'invalid-argument', /must be voxels/);
  refused(() => world.add({ ...full, cellSize: 0 }), 'invalid-argument', /^cellSize must be greater than zero/);
  refused(() => world.add({ ...full, counts: [1024, 1024, 1024] }), 'limit-exceeded', /268435456 cells/);
  refused(() => world.add(voxelsOf([70_000, 1, 1], () => 0)), 'limit-exceeded', /65536 along an axis/);
  assert.deepEqual(world.debugLines({ exclude: 2 }), worldOf(full).debugLines());
});
