// The arrays of meshes, hulls and heightfields: what is refused, what is accepted, and that they are copied.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { closestPoint, contains, createGeometry, intersects, raycast } from 'sweepcast';
import { SphereGeometry } from 'three';
import { orthographic } from '../support/cameras.mjs';
import { castAt, touch, worldOf } from '../support/cases.mjs';
import { box, near, refused, sphere } from '../support/checks.mjs';
import { CUBE, meshOf } from '../support/meshes.mjs';
import { seeded } from '../support/random.mjs';

const LIMIT = 16_777_216;
const [ORIGIN, ABOVE, DOWN] = [
  [0, 0, 0],
  [0.25, 5, 0.5],
  [0, -1, 0],
];
const BALL = meshOf(new SphereGeometry(1, 12, 8));
const HULL = { type: 'convex', points: CUBE.vertices };
const FIELD = { type: 'heightfield', heights: [1, 1, 1, 1, 1, 1], rows: 2, columns: 3, size: [2, 1, 2] };

const BAD_SHAPES = [
  [{ ...CUBE, indices: CUBE.indices.with(7, 8) }, /indices at index 7 \(triangle 2\) must be less than .* 8$/],
  [{ ...BALL, indices: BALL.indices.with(300, 65_535) }, /indices at index 300 \(triangle 100\) must be less than/],
  [{ ...CUBE, indices: Uint32Array.of(0, 1, 2 ** 32 - 1) }, /indices at index 2 \(triangle 0\) must be less than/],
  [{ ...CUBE, indices: Int16Array.of(0, -1, 2) }, /indices at index 1 .*must be a whole number/],
  [{ ...CUBE, indices: CUBE.indices.with(5, 1.5) }, /indices at index 5 .*must be a whole number/],
  [{ ...CUBE, vertices: [] }, /indices at index 0 \(triangle 0\) must be less than .* 0$/],
  [{ ...CUBE, indices: [0, 1, 2, 3] }, /indices must be .* 3 numbers for each triangle, but is a list of 4/],
  [{ ...CUBE, vertices: CUBE.vertices.with(10, Number.NaN) }, /vertices at index 10 \(vertex 3\) must be finite/],
  [{ ...BALL, vertices: BALL.vertices.with(200, Number.NaN) }, /vertices at index 200 \(vertex 66\) must be finite/],
  [{ ...CUBE, vertices: CUBE.vertices.with(23, 2e9) }, /vertices at index 23 \(vertex 7\) must be finite/],
  [{ ...CUBE, vertices: CUBE.vertices.with(0, '1') }, /vertices at index 0 \(vertex 0\)/],
  [{ ...CUBE, vertices: CUBE.vertices.slice(1) }, /vertices must be .* 3 numbers for each point, but is a list of 23/],
  [{ ...CUBE, indices: null }, /vertices must be .* 9 numbers for each triangle.* but is a list of 24/],
  [{ ...CUBE, vertices: null }, /vertices must be .* but is null/],
  [{ ...CUBE, clockwise: 1 }, /clockwise must be true or false/],
  [{ ...HULL, points: [] }, /points must hold a point/],
  [{ ...HULL, points: [1, 2, 3, 4] }, /points must be .* but is a list of 4/],
  [{ ...HULL, points: HULL.points.with(4, Number.NEGATIVE_INFINITY) }, /points at index 4 \(point 1\) must be finite/],
  [{ ...FIELD, heights: FIELD.heights.with(4, Number.NaN) }, /heights at index 4 must be finite/],
  [{ ...FIELD, rows: 3 }, /heights must be .* 9 numbers, but is a list of 6/],
  [{ ...FIELD, columns: 2 }, /heights must be .* 4 numbers, but is a list of 6/],
  [{ ...FIELD, rows: 1, columns: 6 }, /rows must be at least 2/],
  [{ ...FIELD, columns: 2.5 }, /columns must be a whole number/],
  [{ ...FIELD, size: [2, 1, -2] }, /size must not be negative/],
  [{ ...FIELD, heights: FIELD.heights.with(5, 1e6), size: [1, 1e6, 1] }, /heights × size.y at index 5 must be finite/],
  [{ type: 'capsule', radius: 1, length: -1 }, /length must not be negative/],
  [{ type: 'cylinder', radius: 1, length: 1 }, /height must be a number/],
  [{ type: 'halfspace', normal: ORIGIN, distance: 0 }, /normal must not have a length of zero/],
];

/** Checks that each call that takes a shape refuses this one, and that nothing changes. */
function refusedEverywhere(shape, code, message) {
  const world = worldOf({ ...CUBE, data: 'kept' });
  const look = () => [world.get(1), world.raycast(ABOVE, DOWN)];
  const before = look();
  const calls = [
    () => createGeometry(shape),
    () => world.add(shape),
    () => world.set(1, { ...shape, position: ABOVE, data: 'lost' }),
    () => world.overlap(shape),
    () => raycast(shape, ABOVE, DOWN),
    () => intersects(CUBE, shape),
  ];
  for (const call of calls) refused(call, code, message);
  assert.deepEqual(look(), before);
  assert.equal(world.add(sphere(1)), 2);
}

test('a bad array is refused with its place wherever it is given, and changes nothing', () => {
  for (const [shape, message] of BAD_SHAPES) refusedEverywhere(shape, 'invalid-argument', message);
});

test('of two shapes, the error says which is bad', () => {
  for (const [shape] of BAD_SHAPES) {
    refused(() => intersects(shape, CUBE), 'invalid-argument', /^a\./);
    refused(() => intersects(CUBE, shape), 'invalid-argument', /^b\./);
  }
});

test('a shape of more than 16,777,216 triangles or points is refused', () => {
  const shapes = [
    () => ({ ...CUBE, indices: new Uint16Array(3 * (LIMIT + 1)) }),
    () => ({ ...HULL, points: new Float32Array(3 * (LIMIT + 1)) }),
  ];
  for (const make of shapes) refusedEverywhere(make(), 'limit-exceeded', /too large.* at most 16777216 /);
  refusedEverywhere({ type: 'mesh', vertices: { length: 9e8 } }, 'limit-exceeded', /vertices is too large/);
});

test('a mesh of just that many triangles is accepted', () => {
  const indices = new Uint16Array(3 * LIMIT);
  indices.set(CUBE.indices, indices.length - CUBE.indices.length);
  assert.equal(raycast({ ...CUBE, indices }, ABOVE, DOWN).triangle, LIMIT - 6);
});

test('set merges single fields, and checks them against those it keeps', () => {
  const world = worldOf(CUBE, { ...FIELD, position: [10, 0, 0] });
  const frontAt = (x) => world.raycast([x, 9, 0.5], DOWN, { backfaces: false })?.point.y;
  world.set(1, { clockwise: true });
  world.set(1, { vertices: CUBE.vertices.map((value) => 2 * value) });
  world.set(2, { size: [2, 3, 2] });
  world.set(2, { heights: [2, 2, 2, 2], columns: 2 });
  assert.deepEqual([frontAt(0), frontAt(10)], [-2, 6]);

  refused(() => world.set(1, { vertices: CUBE.vertices.slice(3) }), 'invalid-argument', /^indices at index 8 /);
  refused(() => world.set(2, { type: 'mesh', indices: [0, 1, 2] }), 'invalid-argument', /^vertices must be/);
  refused(() => world.set(1, { heights: [0, 0, 0, 0] }), 'invalid-argument', /^heights is not a field of this mesh/);
  refused(() => world.set(2, { rows: 3 }), 'invalid-argument', /^heights must be/);
  assert.deepEqual([frontAt(0), frontAt(10)], [-2, 6]);

  world.set(1, CUBE);
  assert.equal(frontAt(0), -1);
  world.set(1, { clockwise: false });
  assert.equal(frontAt(0), 1);
  world.set(1, { vertices: [0, 4, 9, 9, 4, -9, -9, 4, -9], indices: null });
  assert.equal(frontAt(0), 4);
});

test('every kind of array, and no indices at all, give the same hits', () => {
  const random = seeded(31);
  const rays = Array.from({ length: 200 }, () => [random.vector(-1, 1), random.vector(-1, 1)]);
  const hitsOn = (shape) => {
    const world = worldOf(shape);
    return rays.map((ray) => world.raycast(...ray));
  };
  const expected = hitsOn(BALL);
  assert.ok(new Set(expected.map((hit) => hit?.triangle)).size > 50);
  /** The list in the middle of a longer buffer, as a model file holds it. */
  const view = (Kind, list) => Kind.from([7, ...list, 7]).subarray(1, -1);
  const flat = [...BALL.indices].flatMap((vertex) => [...BALL.vertices.subarray(3 * vertex, 3 * vertex + 3)]);
  const variants = [
    ...[Uint8Array, Uint16Array, Uint32Array, Int32Array].map((Kind) => ({ indices: view(Kind, BALL.indices) })),
    ...[Float32Array, Float64Array].map((Kind) => ({ vertices: view(Kind, BALL.vertices) })),
    { vertices: [...BALL.vertices], indices: [...BALL.indices] },
    { vertices: { ...BALL.vertices, length: BALL.vertices.length } },
    { vertices: flat, indices: undefined },
    { vertices: flat, indices: null },
  ];
  for (const variant of variants) assert.deepEqual(hitsOn({ ...BALL, ...variant }), expected);
});

test('an index above 65,535 reaches its vertex', () => {
  const vertices = new Float32Array(3 * 70_008);
  vertices.set(CUBE.vertices, 3 * 70_000);
  const indices = Uint32Array.from(CUBE.indices, (index) => index + 70_000);
  assert.deepEqual(raycast({ type: 'mesh', vertices, indices }, ABOVE, DOWN), raycast(CUBE, ABOVE, DOWN));
});

test('of a thousand copies of one triangle, the first answers', () => {
  const copies = { ...CUBE, indices: [0, 0, 0, ...Array(1000).fill([2, 6, 7]).flat()] };
  const world = worldOf(copies, sphere(1, [-0.5, 1.75, 0.5]));
  const options = { exclude: 2 };
  const hits = [
    ...world.raycastAll(ABOVE, DOWN, options),
    world.nearest(ABOVE, options),
    world.shapecast(sphere(0, ABOVE), DOWN, options),
  ];
  assert.deepEqual(
    hits.map(({ triangle }) => triangle),
    [1, 1, 1],
  );
  for (const { distance } of hits) near(distance, 4);
  assert.deepEqual([...world.step().pairs], [1, 2]);
  near(world.contact(1, 2).depth, 0.25);
});

test('a mesh with no triangles, or only collapsed ones, touches nothing', () => {
  const meshes = [
    { type: 'mesh', vertices: [] },
    { ...CUBE, indices: [] },
    { ...CUBE, indices: [0, 0, 0, 0, 7, 7] },
    { type: 'mesh', vertices: new Float32Array(900) },
  ];
  for (const mesh of meshes) {
    const others = [sphere(5), box([5, 5, 5]), CUBE, { type: 'halfspace', normal: DOWN, distance: 5 }];
    for (const other of others) assert.ok(!touch(mesh, other));
    assert.ok(!contains(mesh, ORIGIN));
    const world = worldOf(mesh);
    const hits = [castAt(mesh, [0, 5, 0], DOWN), world.nearest(ABOVE), world.shapecast(sphere(3, ABOVE), DOWN)];
    assert.deepEqual(hits, [null, null, null]);
    assert.deepEqual(world.overlap(sphere(1), { margin: 5 }), []);
    for (const mode of ['touch', 'contain'])
      assert.deepEqual(world.pickRect(0, 0, 200, 200, orthographic(), { mode }), []);
  }
});

test('a flat hull of many points, tilted, is the disc that they outline', () => {
  const onSlope = (x, z) => [x, 0.5 * x, z];
  for (const count of [16, 400]) {
    const angles = Array.from({ length: count }, (_, i) => (2 * Math.PI * i) / count);
    const disc = { type: 'convex', points: angles.flatMap((angle) => onSlope(Math.cos(angle), Math.sin(angle))) };
    near(castAt(disc, ABOVE, DOWN).point, onSlope(0.25, 0.5));
    near(castAt(disc, ABOVE, DOWN).normal, [-1 / Math.sqrt(5), 2 / Math.sqrt(5), 0], 1e-4);
    assert.equal(castAt(disc, [0.72, 5, 0.72], DOWN), null);
    near(closestPoint(disc, [0, 0, 3]), [0, 0, 1]);
  }
});

test("the caller's arrays are never changed, and changing them later has no effect", () => {
  const shapes = [
    BALL,
    { ...BALL, indices: Uint32Array.from(BALL.indices), clockwise: true },
    CUBE,
    { ...HULL, points: BALL.vertices },
    { ...FIELD, heights: new Float32Array(100).fill(1), rows: 10, columns: 10 },
  ];
  for (const original of shapes) {
    const shape = structuredClone(original);
    const worlds = [worldOf(shape), worldOf({ type: 'geometry', geometry: createGeometry(shape) }), worldOf(sphere(9))];
    worlds[2].set(1, shape);
    const expected = { id: 1, ...raycast(shape, ABOVE, DOWN) };
    assert.deepEqual(shape, original);
    for (const value of Object.values(shape)) value.fill?.(0);
    for (const world of worlds) assert.deepEqual(world.raycast(ABOVE, DOWN), expected);
  }
});
