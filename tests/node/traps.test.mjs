// Twelve mistakes that are easy to make in a first collision system.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { closestPoint, contains, screenRay, World } from 'sweepcast';
import { DEPTHS, orthographic, perspective } from '../support/cameras.mjs';
import { AXIS_TURNS, box, near, pairNames, sphere, xyz } from '../support/checks.mjs';
import { seeded } from '../support/random.mjs';

function steppedWith(colliders) {
  const world = new World();
  for (const collider of colliders) world.add(collider);
  world.step();
  return world;
}

test('trap 1: the closest point of an AABB clamps to both corners', () => {
  const aabb = { type: 'aabb', min: [-1, -2, -3], max: [1, 2, 3] };
  assert.deepEqual(closestPoint(aabb, [9, 9, 9]), { x: 1, y: 2, z: 3 });
  assert.deepEqual(closestPoint(aabb, [-9, 0.5, 9]), { x: -1, y: 0.5, z: 3 });
  assert.deepEqual(closestPoint(aabb, [0.5, 0, 0]), { x: 0.5, y: 0, z: 0 });
  assert.deepEqual(closestPoint(aabb, [0.5, 0, 0], { surface: true }), { x: 1, y: 0, z: 0 });
});

test('trap 2: a plane, a segment and a ray contain their closest points, at any distance', () => {
  const random = seeded(2);
  for (const reach of [1e-3, 1, 1e3, 1e6]) {
    for (let round = 0; round < 200; round++) {
      const point = () => random.vector(-reach, reach);
      const shapes = [
        { type: 'plane', normal: random.vector(-1, 1), distance: point()[0] },
        { type: 'segment', start: point(), end: point() },
        { type: 'ray', origin: point(), direction: random.vector(-1, 1) },
      ];
      for (const shape of shapes) {
        const from = point();
        const closest = closestPoint(shape, from);
        assert.ok(contains(shape, closest));
        assert.ok(contains(shape, new Float32Array(xyz(closest))));
        if (Math.hypot(...xyz(closest).map((value, i) => value - from[i])) > 1e-4 * reach)
          assert.ok(!contains(shape, from));
      }
    }
  }
});

test("trap 3: a sphere's centre and a segment of no length give valid points", () => {
  near(Math.hypot(...xyz(closestPoint(sphere(2), [0, 0, 0], { surface: true }))), 2);
  near(closestPoint({ type: 'segment', start: [1, 2, 3], end: [1, 2, 3] }, [5, 5, 5]), [1, 2, 3], 0);
});

test('trap 4: the work grows with the colliders and their pairs', () => {
  for (const turn of AXIS_TURNS) {
    const world = steppedWith(Array.from({ length: 5000 }, (_, i) => sphere(0.5, turn([0.9 * i, 0, 0]))));
    assert.equal(world.step().pairs.length / 2, 4999);
    assert.ok(world.stats.candidates < 2 * 5000, `${world.stats.candidates} candidates`);
  }
});

test("trap 5: a box's bounds follow its rotation", () => {
  const world = steppedWith([
    box([10, 1, 1], [0, 0, 0], { rotation: [0, 0, 1, 1] }),
    sphere(0.5, [0, 5.2, 0]),
    sphere(0.5, [4, 0, 0]),
  ]);
  assert.deepEqual(pairNames(world.step().pairs), ['1-2']);
});

test('trap 6: the offset is scaled and rotated', () => {
  for (const shape of [sphere(0.5), box([1, 1, 1])]) {
    const world = steppedWith([
      { ...shape, position: [10, 0, 0], offset: [2, 0, 0], scale: 3, rotation: [0, 0, 1, 1] },
    ]);
    near(world.bounds(1).min, [8.5, 4.5, -1.5]);
    near(world.bounds(1).max, [11.5, 7.5, 1.5]);
  }
});

test('trap 7: the clock keeps its remainder', () => {
  const world = new World();
  const steps = Array.from({ length: 1000 }, () => world.update(0.03)).filter(Boolean);
  assert.equal(steps.length, 30 * 20);
});

test('trap 8: a pick starts on the near plane', () => {
  const world = steppedWith([sphere(0.2, [0, 0, -0.5]), sphere(1, [0, 0, -5]), sphere(1, [5, 0, -5])]);
  assert.equal(world.pick(100, 100, perspective()).id, 2);
  assert.equal(world.pick(150, 100, orthographic({ near: 1 })).id, 3);
  near(screenRay(150, 100, orthographic({ near: 1 })).origin, [5, 0, -1]);
});

test('trap 9: a stray or a huge floor does not choose the axis', () => {
  for (const [axis, turn] of AXIS_TURNS.entries()) {
    for (const count of [8, 60, 3000]) {
      const crowd = Array.from({ length: count }, (_, i) => sphere(0.5, turn([2 * i, i % 2, 0])));
      const outliers = [sphere(1, turn([0, 1e7, 0])), box(turn([1, 1, 1e6]), turn([0, -5, 0]))];
      assert.equal(steppedWith([...outliers, ...crowd]).stats.axis, axis);
    }
  }
});

test('trap 10: a tie between two axes does not fall to the third', () => {
  for (const [worst, turn] of AXIS_TURNS.entries()) {
    const wall = Array.from({ length: 36 }, (_, i) => sphere(0.5, turn([0, 2 * (i % 6), 2 * Math.floor(i / 6)])));
    assert.notEqual(steppedWith(wall).stats.axis, worst);
  }
});

test('trap 11: both colliders of a pair can be removed during its event', () => {
  const world = new World();
  for (const name of 'abc') world.add(sphere(1, [0, 0, 0], { data: name }));
  const log = [];
  world.on('begin', (a, b) => log.push(`${world.data(a)}+${world.data(b)} ${world.remove(a)} ${world.remove(b)}`));
  world.on('end', (a, b) => log.push(`${world.data(a)}-${world.data(b)}`));
  assert.deepEqual(pairNames(world.step().pairs), ['1-2', '1-3', '2-3']);
  assert.equal(world.size, 0);
  world.step();
  assert.deepEqual(log, ['a+b true true', 'a+c false true', 'b+c false false', 'a-b', 'a-c', 'b-c']);
});

test('trap 12: every depth convention gives the same ray', () => {
  for (const depth of Object.keys(DEPTHS)) {
    for (const far of [100, Number.POSITIVE_INFINITY]) {
      const { origin, direction } = screenRay(200, 100, perspective({ near: 2, far, depth }));
      near(origin, [2, 0, -2], 1e-12);
      near(direction, [Math.SQRT1_2, 0, -Math.SQRT1_2], 1e-12);
    }
  }
});
