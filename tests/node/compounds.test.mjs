// Compounds, against their parts as separate colliders. Also the shapes that have `rounding`.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { closestPoint, contains, createGeometry, raycast } from 'sweepcast';
import { worldOf } from '../support/cases.mjs';
import { box, near, pairNames, refused, sphere } from '../support/checks.mjs';
import { compareWorlds, DOWN, flatField, randomProbe } from '../support/grids.mjs';
import { CUBE } from '../support/meshes.mjs';
import { seeded } from '../support/random.mjs';
import { BODIES, SKIN, turned } from '../support/walking.mjs';

const compound = (parts, rest) => ({ type: 'compound', parts, ...rest });
/** Five by five, with its top at y = 0. */
const tiles = (tile) =>
  compound(Array.from({ length: 25 }, (_, at) => ({ ...tile, position: [(at % 5) - 2, -2, Math.floor(at / 5) - 2] })));
const BOX_TILES = tiles(box([1, 4, 1]));
const HULL_TILES = tiles({
  type: 'convex',
  points: [-0.5, 0.5].flatMap((x) => [-2, 2].flatMap((y) => [x, y, -0.5, x, y, 0.5])),
});
const pushOf = ({ normal, depth }) => [normal.x, normal.y, normal.z, depth];

test('a compound is its parts', () => {
  let hits = 0;
  for (let seed = 1; seed <= 20; seed++) {
    const random = seeded(seed);
    const parts = Array.from({ length: random.pick([1, 5, 40]) }, () => randomProbe(random, random.vector(-3, 3)));
    const place = {
      position: random.vector(-1, 1),
      rotation: random.rotation(),
      scale: random.pick([1, -1.5, [1, 2, 0.5]]),
    };
    // A sphere's radius takes the largest scale, and in a compound that is measured along the part's own axes.
    for (const part of parts) if (part.type === 'sphere') part.rotation = [0, 0, 0, 1];
    const shape = seed % 2 ? compound(parts) : { type: 'geometry', geometry: createGeometry(compound(parts)) };
    const apart = parts.map(({ position, rotation, ...part }) => ({
      ...part,
      offset: position,
      offsetRotation: rotation,
      ...place,
    }));
    const worlds = [worldOf({ ...shape, ...place }), worldOf(...apart)];
    hits += compareWorlds(
      random,
      worlds,
      () => random.vector(-4, 4),
      200,
      (found, expected) => {
        assert.deepEqual([found.id, found.part, found.triangle], [1, expected.id - 1, expected.triangle]);
        near(found.normal, expected.normal, 1e-3);
      },
    );
  }
  assert.ok(hits > 300, `${hits} hits`);
});

test('a compound makes one pair, and follows one transform', () => {
  const world = worldOf(
    compound([sphere(1, [-1, 0, 0]), { type: 'aabb', min: [0, -1, -1], max: [4, 1, 1] }]),
    box([9, 1, 1]),
  );
  assert.deepEqual(pairNames(world.step().pairs), ['1-2']);
  world.setTransform(1, [0, 10, 0], turned([0, 0, 1], 90), 2);
  near(world.bounds(1).min, [-2, 6, -2]);
  near(world.bounds(1).max, [2, 18, 2]);
  world.set(1, { parts: [sphere(1)] });
  world.add(world.get(1));
  assert.deepEqual(
    world.raycastAll([0, 20, 0], DOWN, { exclude: 2 }).map(({ distance, part }) => [distance, part]),
    [
      [8, 0],
      [8, 0],
    ],
  );
});

test('a seam never gives the normal', () => {
  for (const floor of [BOX_TILES, HULL_TILES]) {
    const world = worldOf(floor, sphere(1));
    for (const body of [...Object.values(BODIES), box([0.05, 3, 0.05], [0, 0, 0], { offset: [0, 1.5, 0] })]) {
      for (const [x, depth] of [
        [0.5, 0.01],
        [0.48, 0.25],
        [0.3, 0.7],
        [0.1, 1.2],
      ]) {
        world.set(2, { ...body, offset: body.offset ?? [0, 0, 0], position: [x, -depth, 0.45] });
        near(pushOf(world.contact(1, 2)), [0, 1, 0, depth], 1e-3);
      }
    }
    for (const x of [0.45, 0.5]) {
      near(world.nearest([x, -0.6, 0], { exclude: 2 }).normal, [0, 1, 0], 1e-3);
      near(closestPoint(floor, [x, -0.6, 0], { surface: true }), [x, 0, 0], 1e-3);
    }
  }
});

test('a corner pushes out of both of its walls', () => {
  const world = worldOf(
    compound([box([9, 2, 9], [0, -1, 0]), box([2, 9, 9], [-1, 0, 0])]),
    box([1, 1, 1], [0.2, 0.1, 0]),
  );
  near(pushOf(world.contact(1, 2)), [0.6, 0.8, 0, 0.5], 1e-4);
});

test('a compound has depth against terrain, voxels, planes and other compounds', () => {
  const wheels = [-1, 1].flatMap((x) => [-1, 1].map((z) => sphere(0.3, [x, 0.3, z])));
  const car = compound([box([2.4, 0.6, 2.4], [0, 0.8, 0]), ...wheels]);
  const blocks = { type: 'voxels', counts: [8, 4, 8], cells: Array(256).fill(1), position: [-4, -4, -4] };
  for (const ground of [flatField(9, 8), blocks, BOX_TILES, { type: 'halfspace', normal: [0, 1, 0], distance: 0 }]) {
    for (const depth of [0.1, 0.4]) {
      const world = worldOf(ground, { ...car, position: [0.45, -depth, 0.1] });
      near(pushOf(world.contact(1, 2)), [0, 1, 0, depth], 1e-3);
      near(pushOf(world.contact(2, 1)), [0, -1, 0, depth], 1e-3);
    }
  }
  refused(() => worldOf(compound([CUBE]), CUBE).contact(1, 2), 'unsupported');
});

test('a character walks over the seams of a compound, and rides it', () => {
  for (const floor of [BOX_TILES, HULL_TILES, tiles({ ...CUBE, scale: [0.5, 2, 0.5] })]) {
    for (const body of Object.values(BODIES)) {
      const world = worldOf(floor, { ...body, position: [-2, SKIN, -2] });
      world.move(2, [0, -0.05, 0]);
      for (let frame = 1; frame <= 40; frame++) {
        world.setTransform(1, [0.02 * frame, 0.01 * frame, 0]);
        near(
          world.move(2, [0.1, -0.05, 0.07]).position,
          [0.12 * frame - 2, SKIN + 0.01 * frame, 0.07 * frame - 2],
          1e-3,
        );
      }
    }
  }
});

test('the closed meshes of a compound are solid when it is', () => {
  const parts = [sphere(1, [9, 0, 0]), CUBE];
  assert.deepEqual(
    [{}, { solid: true }, { sensor: true }].map((rest) => contains(compound(parts, rest), [0, 0, 0])),
    [false, true, true],
  );
  assert.ok(contains(compound([{ ...CUBE, solid: true }]), [0, 0, 0]));
  const { distance, part, triangle } = raycast(compound(parts, { solid: true }), [0, 0, 0], DOWN);
  assert.deepEqual([distance, part, triangle], [0, 1, undefined]);
  const { barycentric } = raycast(CUBE, [0.2, 5, 0.1], DOWN, { barycentric: true });
  assert.deepEqual(raycast(compound(parts), [0.2, 5, 0.1], DOWN, { barycentric: true }).barycentric, barycentric);
});

test('a bad part is refused by its index', () => {
  const world = worldOf();
  for (const [part, message] of [
    [sphere(-1), /radius must not be negative/],
    [{ type: 'box' }, /size must be/],
    [flatField(2, 1), /shape must be a mesh, or bounded and convex/],
    [compound([sphere(1)]), /shape must be a mesh, or bounded and convex/],
    [{ type: 'plane', normal: [0, 1, 0], distance: 0 }, /shape must be a mesh, or bounded and convex/],
  ]) {
    refused(
      () => world.add(compound([sphere(1), part])),
      'invalid-argument',
      new RegExp(`^parts at index 1: that part's ${message.source}`),
    );
  }
  refused(() => world.add(compound([])), 'invalid-argument', /^parts must be an array of at least one shape/);
  refused(() => world.add(compound([sphere(1)], { swept: true })), 'invalid-argument', /^swept/);
  assert.equal(world.size, 0);
});

test('rounding grows a shape, is kept by set, and is refused where it has no meaning', () => {
  for (const shape of [
    box([2, 2, 2]),
    { type: 'cylinder', radius: 1, height: 2 },
    { type: 'cone', radius: 1, height: 2 },
    { type: 'convex', points: CUBE.vertices },
  ]) {
    const world = worldOf({ ...shape, rounding: 0.5, scale: [1, 1, 2] });
    world.set(1, shape);
    world.add(world.get(1));
    near(world.bounds(2).max, [shape.type === 'cylinder' ? 3 : 2, 2, 3]);
    for (const [at, value] of world.debugLines().entries()) assert.ok(Math.abs(value) <= (at % 3 === 1 ? 2 : 3) + 1e-5);
    world.set(1, { rounding: 0 });
    near(world.bounds(1).max.y, 1);
    refused(() => world.set(1, { rounding: -1 }), 'invalid-argument', /^rounding must not be negative/);
  }
  refused(() => worldOf(sphere(1, [0, 0, 0], { rounding: 1 })), 'invalid-argument', /^rounding is only for/);
});

test('cones, ellipsoids and rounded shapes can be characters and bullets', () => {
  for (const body of [
    { type: 'cone', radius: 0.5, height: 2 },
    { type: 'ellipsoid', size: [1, 2, 1] },
    { type: 'cylinder', radius: 0.3, height: 1.6, rounding: 0.2 },
  ]) {
    const world = worldOf(flatField(21, 20), box([1, 9, 9], [4.5, 0, 0]), { ...body, position: [0, 3, 0] });
    for (let frame = 0; frame < 60; frame++) world.move(3, [0.1, -0.2, 0.01]);
    near(world.getPosition(3), [3.5 - SKIN, 1 + SKIN, 0.6], 2e-3);
    world.add({ ...body, swept: true, position: [0, 3, -3] });
    world.setTransform(4, [8, 3, -3]);
    world.step();
    near(world.impact(2, 4).time, 3.5 / 8, 1e-4);
  }
});
