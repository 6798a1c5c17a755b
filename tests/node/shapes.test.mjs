// Known answers for half-spaces, capsules, cylinders and triangles.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { closestPoint, contains } from 'sweepcast';
import { orthographic } from '../support/cameras.mjs';
import { castAt, touch, worldOf } from '../support/cases.mjs';
import { near, sphere } from '../support/checks.mjs';
import { CUBE } from '../support/meshes.mjs';

const DOWN = [0, -1, 0];
const CAPSULE = { type: 'capsule', radius: 1, length: 4 };
const CYLINDER = { type: 'cylinder', radius: 1, height: 6 };

test('a half-space is solid behind its plane', () => {
  const floor = { type: 'halfspace', normal: [0, 5, 0], distance: 2 };
  assert.ok(contains(floor, [7, -1e6, 7]) && contains(floor, [7, 2, 7]) && !contains(floor, [7, 2.01, 7]));
  assert.ok(touch(floor, sphere(1, [0, -50, 0])) && !touch({ ...floor, type: 'plane' }, sphere(1, [0, -50, 0])));
  near(castAt(floor, [0, 5, 0], DOWN).distance, 3);
  assert.equal(castAt(floor, [0, 0, 0], [0, 1, 0]).distance, 0);
  assert.equal(castAt(floor, [0, 0, 0], [0, 1, 0], { inside: 'skip' }), null);
  assert.ok(contains({ ...floor, scale: [1, -1, 1] }, [0, 50, 0]));
});

test("a capsule's length is its straight part, and a cylinder's height is its whole", () => {
  for (const shape of [CAPSULE, CYLINDER]) near(castAt(shape, [0, 9, 0], DOWN).distance, 6);
  near(castAt(CAPSULE, [0.6, 9, 0], DOWN).point, [0.6, 2.8, 0]);
  near(castAt(CAPSULE, [0.6, 9, 0], DOWN).normal, [0.6, 0.8, 0]);
  near(castAt(CYLINDER, [0.6, 9, 0], DOWN).point, [0.6, 3, 0]);
  near(closestPoint(CYLINDER, [3, 9, 4]), [0.6, 3, 0.8]);
});

test('the radius of a capsule or a cylinder takes the larger scale of its own x and z', () => {
  const maxOf = (shape) => worldOf(shape).bounds(1).max;
  for (const scale of [
    [3, 0.5, 2],
    [0, 0.5, -3],
  ]) {
    near(maxOf({ ...CAPSULE, scale }), [3, 4, 3]);
    near(maxOf({ ...CYLINDER, scale }), [3, 1.5, 3]);
  }
  const lying = { scale: [5, 2, 1], offsetRotation: [0, 0, 1, 1] };
  near(maxOf({ ...CAPSULE, ...lying }), [12, 2, 2]);
  near(maxOf({ ...CYLINDER, ...lying }), [15, 2, 2]);
});

test('a closed mesh is hollow, and its hull is solid', () => {
  const hull = { type: 'convex', points: CUBE.vertices };
  assert.deepEqual([contains(CUBE, [0, 0, 0]), touch(CUBE, sphere(0.9)), touch(CUBE, sphere(1))], [false, false, true]);
  assert.deepEqual([contains(hull, [0, 0, 0]), touch(hull, sphere(0.9))], [true, true]);
  assert.deepEqual([castAt(CUBE, [0, 0, 0], DOWN).distance, castAt(hull, [0, 0, 0], DOWN).distance], [1, 0]);
  assert.equal(castAt(CUBE, [0, 0, 0], DOWN, { backfaces: false }), null);
});

test('a ray that starts on a triangle hits it at 0, or skips it and goes on through the mesh', () => {
  const start = [-0.5, 1, 0.25];
  for (const direction of [DOWN, [0, 1, 0]]) {
    const { distance, triangle } = castAt(CUBE, start, direction);
    assert.deepEqual([distance, triangle], [0, 6]);
  }
  const { distance, triangle } = castAt(CUBE, start, DOWN, { inside: 'skip' });
  assert.deepEqual([distance, triangle], [2, 5]);
  assert.equal(castAt(CUBE, start, [0, 1, 0], { inside: 'skip' }), null);
});

test('a triangle that is seen edge on is missed', () => {
  const flat = { ...CUBE, indices: [2, 6, 7] };
  assert.equal(castAt(flat, [-5, 1, 0.5], [1, 0, 0]), null);
  near(castAt(flat, [-5, 1.005, 0.5], [1, -0.001, 0]).point, [0, 1, 0.5]);
});

test('picks and batches name the triangle or ignore back faces, as a raycast does', () => {
  const world = worldOf({ ...CUBE, clockwise: true });
  const seen = (options) => [
    world.pick(105, 102, orthographic(), options).triangle,
    world.pickAll(105, 102, orthographic(), options).map(({ triangle }) => triangle),
    world.raycastMany([0.5, -0.2, 5, 0, 0, -1], options).distances[0],
  ];
  assert.deepEqual(seen(), [10, [10], 4]);
  assert.deepEqual(seen({ backfaces: false }), [9, [9], 6]);
});
