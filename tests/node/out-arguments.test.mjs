// A query that is given `out` fills it in place, with what it would otherwise have returned.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Vector3 } from 'three';
import { orthographic } from '../support/cameras.mjs';
import { worldOf } from '../support/cases.mjs';
import { refused, sphere } from '../support/checks.mjs';
import { CUBE } from '../support/meshes.mjs';

const [ABOVE, AHEAD] = [
  [0.25, 0.5, 5],
  [0, 0, -1],
];
const RAYS = [...ABOVE, ...AHEAD, ...ABOVE, 0, 0, 1];

const cubeAndBall = () => worldOf(CUBE, sphere(1, [0, 0, -1.5]));
const stale = () => new Vector3(7, 7, 7);
const staleHit = () => ({ id: 7, distance: 7, point: stale(), normal: stale(), triangle: 7 });
/** Without classes, and without what is undefined. */
const plain = (value) => JSON.parse(JSON.stringify(value));

const HIT_QUERIES = {
  raycast: [ABOVE, AHEAD],
  pick: [102, 95, orthographic()],
  nearest: [ABOVE],
  shapecast: [sphere(0.125, ABOVE), AHEAD],
};

for (const [method, args] of Object.entries(HIT_QUERIES)) {
  test(`${method} fills a hit, clears its triangle for another shape, and leaves it alone on a miss`, () => {
    const [world, out] = [cubeAndBall(), staleHit()];
    const { point, normal } = out;
    for (const [options, triangle] of [
      [{}, 11],
      [{ exclude: 1 }, undefined],
    ]) {
      assert.equal(world[method](...args, options, out), out);
      assert.deepEqual(plain(out), world[method](...args, options));
      assert.equal(out.triangle, triangle);
      assert.ok(out.point === point && out.normal === normal);
    }
    const before = plain(out);
    assert.equal(world[method](...args, { mask: 0 }, out), null);
    assert.deepEqual(plain(out), before);
    refused(() => world[method](...args, {}, 5), 'invalid-argument', /^out must be an object/);
  });
}

test('nearestMany fills the hits that are there, adds what lacks and drops the rest', () => {
  const [world, first] = [cubeAndBall(), staleHit()];
  const [out, { point, normal }] = [[first], first];
  for (const options of [{}, { exclude: 1 }]) {
    assert.equal(world.nearestMany(ABOVE, 5, options, out), out);
    assert.deepEqual(plain(out), world.nearestMany(ABOVE, 5, options));
    assert.equal(out.length, options.exclude ? 1 : 2);
    assert.ok(out[0] === first && first.point === point && first.normal === normal);
  }
});

for (const [method, args] of Object.entries({ overlap: [sphere(2)], pickRect: [0, 0, 200, 200, orthographic()] })) {
  test(`${method} makes a list longer or shorter to fit`, () => {
    const [world, out] = [cubeAndBall(), [7]];
    for (const [exclude, ids] of [
      [[], [1, 2]],
      [[1], [2]],
      [[1, 2], []],
    ]) {
      assert.equal(world[method](...args, { exclude }, out), out);
      assert.deepEqual(out, ids);
    }
    refused(() => world[method](...args, {}, new Uint32Array(9)), 'invalid-argument', /^out must be an array/);
  });
}

test('contact fills its three vectors', () => {
  const [world, out] = [cubeAndBall(), { normal: stale(), depth: 7, pointA: stale(), pointB: stale() }];
  const { normal, pointA, pointB } = out;
  assert.equal(world.contact(1, 2, out), out);
  assert.deepEqual(plain(out), world.contact(1, 2));
  assert.ok(out.depth === 0.5 && out.normal === normal && out.pointA === pointA && out.pointB === pointB);
});

test('contacts fills the start of a longer array, and refuses a shorter one', () => {
  const [world, out] = [cubeAndBall(), new Float32Array(9).fill(7)];
  assert.equal(world.contacts([1, 2, 1, 9], out), out);
  assert.deepEqual([...out], [...AHEAD, 0.5, 0, 0, 0, 0, 7]);
  refused(() => world.contacts([1, 2, 1, 2, 1, 2], out), 'invalid-argument', /^out must be .* at least 12/);
});

test('raycastMany fills the start of longer arrays, and none of them if it refuses', () => {
  const world = cubeAndBall();
  const arrays = [new Uint32Array(3), new Float32Array(3), new Float32Array(7)].map((array) => array.fill(7));
  const out = { ids: arrays[0], distances: arrays[1], normals: arrays[2] };
  refused(() => world.raycastMany(RAYS.with(11, 0), {}, out), 'invalid-argument', /^rays at index 1/);
  refused(() => world.raycastMany([...RAYS, ...RAYS.slice(6)], {}, out), 'invalid-argument', /^out.normals must be/);
  assert.ok(arrays.every((array) => array.every((value) => value === 7)));
  assert.equal(world.raycastMany(RAYS, {}, out), out);
  assert.deepEqual(
    arrays.map((array) => [...array]),
    [
      [1, 0, 7],
      [4, Number.POSITIVE_INFINITY, 7],
      [0, 0, 1, 0, 0, 0, 7],
    ],
  );
});

test('a list in place of a vector is filled by index', () => {
  const world = worldOf();
  const id = world.add({ type: 'sphere', radius: 1, position: [5, 6, 7] });
  assert.deepEqual(world.getPosition(id, new Float32Array(3)), Float32Array.of(5, 6, 7));
  assert.deepEqual(world.bounds(id, { min: [], max: [0, 0, 0] }), { min: [4, 5, 6], max: [6, 7, 8] });
});

test('the lists of a ground and of barycentric outlast a result that has neither', () => {
  const world = worldOf();
  world.add({ type: 'mesh', vertices: [-9, 0, -9, -9, 0, 27, 27, 0, -9] });
  const ball = world.add({ type: 'sphere', radius: 1, position: [0, 2, 0] });
  const [moved, hit] = [{ ground: { normal: [] } }, { barycentric: [] }];
  for (const y of [-2, 2, -5]) world.move(ball, [0, y, 0], {}, moved);
  for (const x of [9, 0, 9]) world.raycast([x, 5, 0], [0, -1, 0], { barycentric: true }, hit);
  assert.deepEqual([moved.ground.normal[1], hit.barycentric], [1, [0.25, 0.25, 0.5]]);
});
