// At each stated limit and just past it. A refusal must take little memory, and leave the world whole.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createGeometry, World } from 'sweepcast';
import { near, pairNames, refused, sphere } from '../support/checks.mjs';
import { freshPackage } from '../support/fresh-package.mjs';
import { plain } from './support/arguments.mjs';
import { everyCall, sampleWorld } from './support/every-call.mjs';
import { spot } from './support/hoards.mjs';
import { ONLY_LONG } from './support/length.mjs';

const MEGABYTE = 2 ** 20;
const [MOST_COLLIDERS, MOST_TRIANGLES] = [2 ** 22, 2 ** 24];
const DOWN = [0, -1, 0];

test('a pile of 500,000 colliders is refused at maxPairs, and no event is lost', async (t) => {
  const { World, bytes } = await freshPackage(t);
  const world = new World();
  const [a, b] = [world.add(sphere(1, [9, 9, 9])), world.add(sphere(1, [9, 9, 9]))];
  world.step();
  const pile = Array.from({ length: 500_000 }, () => world.add(sphere(1)));
  world.remove(b);
  assert.throws(() => world.step(), { code: 'limit-exceeded', message: /more than maxPairs \(8388608\)/ });
  assert.ok(bytes() < 1000 * MEGABYTE, 'its pairs would take a thousand times as much');
  for (const id of pile.slice(2)) world.set(id, { enabled: false });
  const { began, ended } = world.step();
  assert.deepEqual([[...began], [...ended]], [pile.slice(0, 2), [a, b]]);
});

test('a shape or a batch that is too large is refused before any of it is read', async (t) => {
  const { World, bytes } = await freshPackage(t);
  const world = new World();
  const before = bytes();
  const unread = (length) => Object.defineProperty({ length }, 0, { get: () => assert.fail('it was read') });
  const calls = [
    () => world.add({ type: 'mesh', vertices: unread(9 * (MOST_TRIANGLES + 1)) }),
    () => world.add({ type: 'mesh', vertices: DOWN, indices: unread(3 * (MOST_TRIANGLES + 1)) }),
    () => world.add({ type: 'convex', points: unread(3 * (MOST_TRIANGLES + 1)) }),
    () =>
      world.add({ type: 'heightfield', heights: unread(11_586 ** 2), rows: 11_586, columns: 11_586, size: [1, 1, 1] }),
    () => world.add({ type: 'voxels', cells: unread(646 ** 3), counts: [646, 646, 646] }),
    () => world.add({ type: 'compound', parts: Array(2 ** 20 + 1) }),
    () => world.setTransforms(unread(2 ** 32 - 1), DOWN),
    () => world.setMatrices(unread(2 ** 32 - 1), DOWN),
    () => world.raycastMany(unread(6 * 2 ** 29)),
    () => world.contacts(unread(2 ** 31)),
    () => world.overlap(sphere(1), { exclude: unread(2 ** 31) }),
  ];
  for (const call of calls) assert.throws(call, { code: 'limit-exceeded', message: /too large|too long/ });
  assert.equal(bytes(), before);
  assert.equal(world.add(sphere(1)), 1);
});

test('a world holds 4,194,304 colliders, and no more', ONLY_LONG, () => {
  const world = new World();
  for (let n = 0; n < MOST_COLLIDERS; n++) world.add(sphere(1, spot(n)));
  refused(() => world.add(sphere(1)), 'limit-exceeded', /at most 4194304 colliders/);
  world.setTransform(MOST_COLLIDERS, spot(0));
  assert.deepEqual(pairNames(world.step().pairs), [`1-${MOST_COLLIDERS}`]);
  assert.equal(world.nearest(spot(3_000_000)).id, 3_000_001);
  const state = world.save();
  world.load(state);
  state.dispose();
  world.remove(1);
  assert.equal(world.add(sphere(1)), MOST_COLLIDERS + 1);
  assert.deepEqual(pairNames(world.step().ended), [`1-${MOST_COLLIDERS}`]);
  world.dispose();
});

test('a mesh holds 16,777,216 triangles that share no vertex', ONLY_LONG, async (t) => {
  const { World, bytes } = await freshPackage(t);
  const vertices = new Float32Array(9 * MOST_TRIANGLES);
  for (let n = 0; n < MOST_TRIANGLES; n++) {
    const [x, z] = [n % 4096, n >> 12];
    vertices.set([x, n % 7, z, x + 1, n % 7, z, x, n % 7, z + 1], 9 * n);
  }
  const world = new World();
  world.add({ type: 'mesh', vertices, static: true });
  for (const n of [0, 12_345_678, MOST_TRIANGLES - 1]) {
    const hit = world.raycast([(n % 4096) + 0.25, 10, (n >> 12) + 0.25], DOWN);
    assert.equal(hit.triangle, n);
    near(hit.point.y, n % 7);
  }
  t.diagnostic(`${Math.round(bytes() / MEGABYTE)} MB`);
});

function meshesUntilRefused(triangles) {
  const [shape, made] = [{ type: 'mesh', vertices: new Float32Array(9 * triangles) }, []];
  const hoard = () => {
    for (;;) made.push(createGeometry(shape));
  };
  refused(hoard, 'limit-exceeded', /no memory left/);
  return made;
}

test("at the top of the module's 4 GB, every call answers as at the bottom", ONLY_LONG, () => {
  const answers = () =>
    everyCall().map((call) => {
      const world = sampleWorld();
      const result = call.make(world, plain(call.args));
      return [typeof result === 'function' || result, world.step(), world.debugLines(), world.get(2)];
    });
  const atTheBottom = answers();
  const [large, ...smaller] = [2 ** 21, 2 ** 16, 2 ** 11].map(meshesUntilRefused);
  assert.ok(large.length * 48 * 2 ** 21 > 3000 * MEGABYTE);
  // The last made lie highest.
  for (const mesh of large.slice(-2)) mesh.dispose();
  assert.deepEqual(answers(), atTheBottom);
  const crowd = new World();
  for (let n = 0; n < 100_000; n++) crowd.add(sphere(1, spot(n >> 1)));
  assert.equal(crowd.step().began.length, 100_000);
  assert.equal(crowd.overlap(sphere(1e4)).length, 100_000);
  for (const thing of [crowd, ...large, ...smaller.flat()]) thing.dispose();
});
