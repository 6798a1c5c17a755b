// Small forms of the cases on which the fuzzers and the property tests have caught a wrong answer.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { closestPoint, contains, raycast } from 'sweepcast';
import { worldOf } from '../support/cases.mjs';
import { box, near, xyz } from '../support/checks.mjs';
import { seeded } from '../support/random.mjs';

const ORIGIN = [0, 0, 0];
const POINT = { type: 'segment', start: ORIGIN, end: ORIGIN };

test('a long thin hull keeps all its points', () => {
  const points = [
    [-1e9, 1, 1e9],
    [1, -2, 0],
    [2, 2, -1],
  ];
  for (const point of points) assert.ok(contains({ type: 'convex', points: points.flat() }, point));
});

test("a point on a segment's end at the origin is no depth into it", () => {
  assert.equal(worldOf({ type: 'segment', start: [0, -1, -2], end: ORIGIN }, POINT).contact(1, 2).depth, 0);
});

test('a ray that passes under the bounds of a huge hull misses it, as it would in a tree', () => {
  const points = [0, 0.001, 1e9, -1, 0.001, 0, -1, 0.001, 0.001, 0.001, 2, 0.001];
  assert.equal(raycast({ type: 'convex', points }, [2, 0, -1], [-1e9, 0.001, 1e9]), null);
});

test('a mesh that a matrix has flattened to a line gives true normals and points', () => {
  const random = seeded(2);
  for (let round = 0; round < 500; round++) {
    const along = random.vector(-2, 2).map(Math.fround);
    const matrix = [...[1, 2, -0.5].flatMap((share) => [...along.map((value) => value * share), 0]), 0, 0, 0, 1];
    const mesh = { type: 'mesh', vertices: [...ORIGIN, ...random.vector(0, 1), ...random.vector(0, 1)], matrix };
    const closest = closestPoint(
      mesh,
      along.map((value) => value * random.pick([0.1, 9])),
    );
    assert.ok(contains(mesh, closest));
    const hit = raycast(mesh, closest, random.vector(-1, 1));
    near(Math.hypot(...xyz(hit.normal)), 1);
    assert.ok(contains(mesh, hit.point));
  }
});

test('a ray that starts just beside a long triangle gives a point on it', () => {
  const mesh = { type: 'mesh', vertices: [-2, 1, 2, 0, 0, -1, 20_000, 0, -20_000] };
  const hit = raycast(mesh, [1, 0, -2], [1, 0, -1]);
  assert.equal(hit.distance, 0);
  assert.ok(contains(mesh, hit.point));
});

test('a ray along a long segment that is turned by a quarter hits its end', () => {
  const rotation = [0, 0, Math.sin(Math.PI / 4), Math.cos(Math.PI / 4)];
  const segment = { type: 'segment', start: [0, -5000, 0], end: [0, 5000, 0], rotation };
  near(raycast(segment, [-30_000, 30_000 * Number.EPSILON, 0], [1, -Number.EPSILON, 0]).distance, 25_000, 0.01);
});

test("a box near a large cylinder's axis takes the shortest way out", () => {
  const world = worldOf({ type: 'cylinder', radius: 1000, height: 4000 }, box([1, 1, 1], [1, 0, 0]));
  near(world.contact(1, 2).depth, 999.5, 1e-3);
});

test("a cast nearly along a ray goes all the way to the ray's origin", () => {
  const rotation = [0.002996614506416, -0.335763986676518, 0.892005669494443, 0.302620969435962];
  const position = [-542.3424051267073, -591.858204886056, -597.6899473258972].map(Math.fround);
  const world = worldOf({ type: 'ray', origin: ORIGIN, direction: [0, -1, 0], rotation });
  const hit = world.shapecast(
    box([0.01, 0.01, 0.01], position),
    position.map((value) => -value),
  );
  near(hit.distance, Math.hypot(...position) * (1 + 0.005 / position[2]), 1e-3);
});

test('a flat box with an offset rotation and a tiny tilt holds its closest point', () => {
  const flat = box([2, 0, 2], [-2, 0.78125, 0], { rotation: [-2, -0.5, 0, 1e9], offsetRotation: [1, 1, 1, 1] });
  assert.ok(contains(flat, closestPoint(flat, [-2, -2, -2])));
});

test("the contact of a small box at a large cylinder's centre has a point on the box", () => {
  const rotation = [0.25938300377950463, -0.41962619478780894, 0.0843358188252234, -0.8657492614269471];
  const small = box([0.7270939599722623, 0.7022832720540464, 0.8031937447376549], ORIGIN, { rotation });
  const cylinder = {
    type: 'cylinder',
    radius: 204.9815717386082,
    height: 437.76270616799593,
    rotation: [0.4674443569330613, -0.2563304228064169, -0.07652656616955683, -0.8425759147908376],
  };
  const { pointA } = worldOf(small, cylinder).contact(1, 2);
  near(pointA, closestPoint(small, pointA), 1e-3);
});
