// Ways to try one small case.

import assert from 'node:assert/strict';
import { intersects, raycast, World } from 'sweepcast';
import { AXIS_TURNS } from './checks.mjs';

/** The colliders get the ids 1, 2 and so on. */
export function worldOf(...colliders) {
  const world = new World();
  for (const collider of colliders) world.add(collider);
  return world;
}

/** Casts at one shape, with a world and without, and checks that both give the same. */
export function castAt(shape, origin, direction, options) {
  const alone = raycast(shape, origin, direction, options);
  assert.deepEqual(worldOf(shape).raycast(origin, direction, options), alone && { id: 1, ...alone });
  return alone;
}

/** Whether two shapes touch, checking that a step and a query agree. */
export function touch(a, b) {
  assert.equal(worldOf(a, b).step().pairs.length > 0, intersects(a, b));
  return intersects(a, b);
}

/** Runs a case along each axis and at several scales. `at` places a point; `scale` is for lengths. */
export function varied(check) {
  for (const turn of AXIS_TURNS) {
    for (const scale of [1, 1e-3, 0.3, 1e3]) check((point) => turn(point.map((value) => value * scale)), scale, turn);
  }
}
