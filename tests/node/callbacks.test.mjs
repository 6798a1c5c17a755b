// `where`, `accept` and `isBlocked`.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { raycast } from 'sweepcast';
import { worldOf } from '../support/cases.mjs';
import { box, near, refused, sphere } from '../support/checks.mjs';
import { seeded } from '../support/random.mjs';
import { cameraFor, randomShape, SHAPES } from '../support/screen.mjs';

const ALONG = [
  [0, 0, 0],
  [1, 0, 0],
];
/** One mesh of triangles across the x axis, at 1, 2, 3 and so on. */
const sheets = (count) => ({
  type: 'mesh',
  vertices: Array.from({ length: count }, (_, at) => [at + 1, -1, -1, at + 1, 1, -1, at + 1, 0, 1]).flat(),
});

test('where gives what exclude does, in every query, and is asked once about each collider', () => {
  for (let seed = 0; seed < 24; seed++) {
    const random = seeded(seed + 1);
    const camera = cameraFor(seed, random);
    const world = worldOf(...Object.keys(SHAPES).map((type) => randomShape(type, random, camera).collider));
    const exclude = [...world.ids()].filter(() => random.chance(0.6));
    const [id, from] = [world.add(sphere(0.3, [9, 0, 0])), random.vector(-6, 6)];
    const [way, state] = [from.map((at) => -at), world.save()];
    const queries = [
      (options) => world.raycast(from, way, options),
      (options) => world.raycastAll(from, way, options),
      (options) => world.raycastMany([...from, ...way, ...way, ...from], options),
      (options) => world.isBlocked(from, way, options),
      (options) => world.shapecast(sphere(1, from), way, options),
      (options) => world.overlap({ type: 'compound', parts: [sphere(3)] }, options),
      (options) => world.nearest(from, options),
      (options) => world.nearestMany(from, 3, options),
      (options) => world.pickAll(210, 170, camera, { ...options, radius: 20 }),
      (options) => world.pickRect(100, 100, 220, 220, camera, options),
      (options) => world.pickPolygon([100, 100, 220, 220, 100, 220], camera, options),
      (options) => world.debugLines(options),
      (options) => world.move(id, [-18, 0, 0], options),
      (options) => world.moveMany([id], [-18, 1, 0], options),
    ];
    for (const query of queries) {
      const [expected, asked] = [query({ exclude }), []];
      world.load(state);
      assert.deepEqual(query({ where: (id) => asked.push(id) && !exclude.includes(id) }), expected, `${query}`);
      assert.equal(new Set(asked).size, asked.length);
      world.load(state);
    }
  }
});

test('a ray goes on past what accept rejects, within the same collider too', () => {
  const world = worldOf(sheets(2000), sphere(1, [3000, 0, 0]));
  let calls = 0;
  const accept = ({ triangle, barycentric }) => ++calls && barycentric.x > 0 && triangle === 1500;
  near(world.raycast(...ALONG, { accept, barycentric: true, exclude: 2 }).distance, 1501);
  assert.ok(calls >= 1501 && calls <= 2000);
  assert.equal(world.raycast(...ALONG, { accept: ({ id }) => id === 2 }).id, 2);
  assert.deepEqual(
    world.raycastAll(...ALONG, { accept: ({ distance }) => distance > 7 }).map((hit) => hit.distance),
    [8, 2999],
  );
  assert.equal(world.isBlocked([0, 0, 0], [9, 0, 0], { accept: ({ point }) => point.x > 10 }), false);
  assert.equal(raycast(sheets(3), ...ALONG, { accept: ({ triangle }) => triangle === 2 }).distance, 3);
});

test('a ray that goes through one block meets the next, though they touch', () => {
  const world = worldOf({ type: 'voxels', counts: [6, 1, 1], cells: [1, 1, 1, 0, 1, 1], position: [1, -0.5, -0.5] });
  const hits = [0, 1, 2, 3, 4, 5].map((cell) => world.raycast(...ALONG, { accept: ({ part }) => part === cell }));
  assert.deepEqual(
    hits.map((hit) => hit && Number(hit.distance.toFixed(6))),
    [1, 2, 3, null, 5, 6],
  );
  assert.equal(world.isBlocked([0, 0, 0], [9, 0, 0], { accept: ({ part }) => part === 1 }), true);
});

test('a callback may query, and may overwrite the arguments of its own query', () => {
  const [world, origin] = [worldOf(sheets(5)), [0, 0, 0]];
  const accept = ({ point }) => {
    origin[0] = point.x + 0.5;
    return world.raycast(origin, [1, 0, 0], { where: () => true }) === null;
  };
  assert.equal(world.raycast(origin, [1, 0, 0], { accept }).distance, 5);
});

test('an exception comes through as it is, and the world cannot be changed meanwhile', () => {
  const world = worldOf(box([1, 1, 1], [3, 0, 0]), sphere(0.5));
  const [error, state] = [new Error('mine'), world.save()];
  const fail = () => {
    throw error;
  };
  for (const call of [() => world.raycast(...ALONG, { accept: fail }), () => world.move(2, [9, 0, 0], { where: fail })])
    assert.throws(call, (thrown) => thrown === error);
  const changes = [
    () => world.add(sphere(1)),
    () => world.remove(1),
    () => world.set(1, { data: 1 }),
    () => world.setTransform(1, [0, 0, 0]),
    () => world.move(2, [1, 0, 0]),
    () => world.step(),
    () => world.load(state),
    () => world.clear(),
    () => world.dispose(),
  ];
  for (const where of changes)
    refused(() => world.raycast(...ALONG, { where }), 'invalid-state', /`where` or `accept`/);
  refused(() => world.raycast(...ALONG, { where: true }), 'invalid-argument', /^where must be a function/);
  near(world.getPosition(2), [0, 0, 0]);
  near(world.move(2, [9, 0, 0]).position, [1.99, 0, 0]);
});

test('isBlocked agrees with a raycast of the same length', () => {
  let blocked = 0;
  for (let seed = 0; seed < 8; seed++) {
    const random = seeded(seed + 1);
    const world = worldOf(
      ...Object.keys(SHAPES).map((type) => randomShape(type, random, cameraFor(0, random)).collider),
    );
    for (let attempt = 0; attempt < 200; attempt++) {
      const [from, to] = [random.vector(-4, 4), random.vector(-4, 4)];
      const way = to.map((at, axis) => at - from[axis]);
      const options = { inside: random.pick(['hit', 'skip']), backfaces: random.chance(0.5) };
      const hit = world.raycast(from, way, { ...options, maxDistance: Math.hypot(...way) });
      assert.equal(world.isBlocked(from, to, options), hit !== null);
      blocked += hit !== null;
    }
  }
  assert.ok(blocked > 300 && blocked < 1300);
});
