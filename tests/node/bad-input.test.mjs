import assert from 'node:assert/strict';
import { test } from 'node:test';
import { closestPoint, contains, intersects, raycast, World } from 'sweepcast';
import { IDENTITY } from '../support/cameras.mjs';
import { box, refused, sphere } from '../support/checks.mjs';

const ORIGIN = [0, 0, 0];
const UP = [0, 1, 0];

const BAD_COLLIDERS = [
  [sphere(-1), /radius must not be negative/],
  [sphere('1'), /radius must be a number, but is "1"/],
  [{ type: 'sphere' }, /radius must be a number, but is undefined/],
  [box([1, -1, 1]), /size must not be negative/],
  [box([1, 1]), /size must be .* but is a list of 2/],
  [{ type: 'aabb', min: UP, max: ORIGIN }, /max must not be less than min/],
  [{ type: 'plane', normal: ORIGIN, distance: 0 }, /normal must not have a length of zero/],
  [{ type: 'plane', normal: UP, distance: 2e9 }, /distance must be finite, and between/],
  [{ type: 'segment', start: ORIGIN, end: [0, Number.NaN, 0] }, /end must be finite/],
  [{ type: 'ray', origin: ORIGIN, direction: [1e-60, 0, 0] }, /direction must not have a length of zero/],
  [{ type: 'torus' }, /type must be one of "sphere", "box", .* but is "torus"/],
  [{ radius: 1 }, /type must be one of/],
  [sphere(1, [0, 1.1e9, 0]), /position must be finite, and between -1e9 and 1e9/],
  [sphere(1, ORIGIN, { rotation: [0, 0, 0, 0] }), /rotation must not have a length of zero/],
  [sphere(1, ORIGIN, { rotation: { x: 0, y: 1, z: 0 } }), /rotation must be a quaternion/],
  [sphere(1, ORIGIN, { offsetRotation: [0, 0, 1e39, 0] }), /offsetRotation must be finite/],
  [sphere(1, ORIGIN, { matrix: IDENTITY.with(3, 5) }), /matrix must have zeros at 3, 7 and 11/],
  [sphere(1, ORIGIN, { layers: 2 ** 32 }), /layers must be a whole number of 32 bits/],
  [sphere(1, ORIGIN, { owner: 1.5 }), /owner must be a whole number/],
  [sphere(1, ORIGIN, { static: 1 }), /static must be true or false/],
  [sphere(1, ORIGIN, { isStatic: true }), /unknown key "isStatic"/],
];

test('a bad collider is refused by name wherever it is given, and uses up no id', () => {
  const world = new World();
  const id = world.add({ type: 'segment', start: ORIGIN, end: UP, data: 'kept' });
  const before = world.get(id);
  for (const [bad, message] of BAD_COLLIDERS) {
    const calls = [
      () => world.add(bad),
      () => contains(bad, ORIGIN),
      () => closestPoint(bad, ORIGIN),
      () => raycast(bad, ORIGIN, UP),
    ];
    for (const call of calls) refused(call, 'invalid-argument', message);
    refused(() => intersects(sphere(1), bad), 'invalid-argument', /^b[. ]/);
    refused(() => world.set(id, { ...bad, data: 'lost' }), 'invalid-argument');
  }
  assert.deepEqual(world.get(id), before);
  assert.equal(world.add(sphere(1)), id + 1);
});

test('a new type needs its whole shape, and a field of another shape needs a type', () => {
  const world = new World();
  const id = world.add({ type: 'plane', normal: UP, distance: 1 });
  refused(() => world.set(id, { type: 'aabb', min: ORIGIN }), 'invalid-argument', /^max must be/);
  refused(() => world.set(id, { radius: 1 }), 'invalid-argument', /^radius is not a field of this plane/);
  world.set(id, { type: 'plane', distance: 2 });
  assert.equal(world.raycast(ORIGIN, UP).distance, 2);
  world.set(id, { ...world.get(id), type: 'sphere', radius: 3 });
  assert.equal(world.bounds(id).max.x, 3);
});

test('options, seconds and short arrays are refused by name', () => {
  const world = new World();
  const id = world.add(sphere(1));
  const cases = [
    [() => new World({ tickrate: 60 }), /unknown key "tickrate"/],
    [() => new World({ tickRate: 0 }), /^tickRate must be greater than zero/],
    [() => new World({ maxPairs: -1 }), /^maxPairs must be a whole number/],
    [() => world.update(-0.01), /^seconds must not be negative/],
    [() => world.update(Number.POSITIVE_INFINITY), /^seconds must be finite/],
    [() => world.raycast(ORIGIN, UP, { far: 5 }), /unknown key "far"/],
    [() => world.raycast(ORIGIN, UP, { maxDistance: -1 }), /^maxDistance must not be negative/],
    [() => world.raycast(ORIGIN, UP, { maxDistance: Number.NaN }), /^maxDistance /],
    [() => world.raycast(ORIGIN, ORIGIN), /^direction must not have a length of zero/],
    [() => world.raycast(ORIGIN, UP, undefined, 5), /^out must be an object/],
    [() => world.setTransform(id), /^position must be/],
    [() => world.setTransforms([id, id], UP), /^positions must be a list of at least 6 numbers/],
    [() => world.setTransforms({ length: 1e9 }, UP), /too long/, 'limit-exceeded'],
    [() => world.get(0), /^id is 0/, 'unknown-collider'],
  ];
  for (const [call, message, code = 'invalid-argument'] of cases) refused(call, code, message);
  assert.equal(world.update(0.049), null);
});
