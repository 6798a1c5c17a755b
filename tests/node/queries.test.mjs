// Known answers for contacts, overlaps, casts of shapes, nearest colliders, rectangles and batches of rays.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Vector3 } from 'three';
import { DEPTHS, orthographic, perspective } from '../support/cameras.mjs';
import { worldOf } from '../support/cases.mjs';
import { box, near, refused, sphere } from '../support/checks.mjs';
import { CUBE } from '../support/meshes.mjs';

const [UP, DOWN, RIGHT] = [
  [0, 1, 0],
  [0, -1, 0],
  [1, 0, 0],
];
const FLOOR = { type: 'halfspace', normal: UP, distance: 0 };
const PLANE = { ...FLOOR, type: 'plane' };
const RAY = { type: 'ray', origin: [0, 5, 0], direction: DOWN };
const FIELD = { type: 'heightfield', heights: Array(81).fill(0), rows: 9, columns: 9, size: [8, 1, 8] };
const HULL = { type: 'convex', points: CUBE.vertices };

/** Each has its top at y = 0. */
const FLOORS = [
  ...[FLOOR, PLANE, FIELD, box([8, 2, 8], DOWN)],
  ...[CUBE, HULL].map((shape) => ({ ...shape, position: DOWN, scale: [4, 1, 4] })),
  { type: 'cylinder', radius: 4, height: 2, position: DOWN },
];
/** Each reaches 1 below its position. */
const BODIES = [
  ...[sphere(1), box([2, 2, 2]), HULL],
  { type: 'capsule', radius: 0.5, length: 1 },
  { type: 'capsule', radius: 1, length: 1, rotation: [0, 0, 1, 1] },
  { type: 'cylinder', radius: 0.5, height: 2 },
  { type: 'cylinder', radius: 1, height: 1, rotation: [1, 0, 0, 1] },
  box([Math.SQRT2, Math.SQRT2, 1], undefined, { rotation: [0, 0, Math.tan(Math.PI / 8), 1] }),
];

/** Tries every body over every floor. `at` puts the body's lowest point at a height. */
function overFloors(check) {
  for (const floor of FLOORS) {
    for (const body of BODIES) {
      try {
        check(floor, (height) => ({ ...body, position: [0.3, 1 + height, -0.4] }));
      } catch (cause) {
        throw new Error(`${JSON.stringify(body)} over a ${floor.type}`, { cause });
      }
    }
  }
}

test('two spheres have the contact of the textbook, in either order', () => {
  const world = worldOf(sphere(4), sphere(2, [3, 4, 0]));
  const flat = ({ normal, depth, pointA, pointB }) => [depth, ...[normal, pointA, pointB].flatMap(Object.values)];
  near(flat(world.contact(1, 2)), [1, 0.6, 0.8, 0, 2.4, 3.2, 0, 1.8, 2.4, 0]);
  near(flat(world.contact(2, 1)), [1, -0.6, -0.8, 0, 1.8, 2.4, 0, 2.4, 3.2, 0]);
});

test('a body that has sunk into a floor is pushed straight up, by as much', () => {
  overFloors((floor, at) => {
    const { normal, depth, pointA, pointB } = worldOf(floor, at(-0.125)).contact(1, 2);
    near(normal, UP, 1e-4);
    near([depth, pointA.y, pointB.y], [0.125, 0, -0.125]);
    near(new Vector3().copy(pointB).addScaledVector(normal, depth), pointA);
    near(worldOf(floor, at(0)).contact(1, 2).depth, 0);
    assert.equal(worldOf(floor, at(0.001)).contact(1, 2), null);
  });
});

test('in a corner of a mesh, the contact is the shortest push that clears every face', () => {
  const { normal, depth } = worldOf(CUBE, sphere(0.5, [0.6, -0.7, 0.8])).contact(1, 2);
  near([normal.x * depth, normal.y * depth, normal.z * depth], [-0.1, 0.2, -0.3]);
});

test('an inner edge of a floor gives no normal to a contact, a negative margin or a cast', () => {
  for (const samples of [2, 9, 201]) {
    const heights = new Float32Array(samples ** 2);
    const floor = { type: 'heightfield', heights, rows: samples, columns: samples, size: [8, 1, 8] };
    const sunk = { type: 'capsule', radius: 0.3, length: 1.2, offset: [0, 0.9, 0], position: [0.37, -0.6, -1.21] };
    const { normal, depth } = worldOf(floor, sunk).contact(1, 2);
    near([normal.x, normal.y, normal.z, depth], [0, 1, 0, 0.6]);
    const world = worldOf(floor);
    assert.deepEqual([world.overlap(sunk, { margin: -0.59 }), world.overlap(sunk, { margin: -0.61 })], [[1], []]);
    const hit = world.shapecast(sunk, [1, -1, 0]);
    near([hit.distance, hit.normal.x, hit.normal.y, hit.normal.z], [0, 0, 1, 0]);
    assert.equal(world.shapecast(sunk, [1, 0, 0]), null);
  }
});

test('a contact ignores layers and owners, but not a disabled collider', () => {
  const apart = { owner: 3, mask: 0, static: true, sensor: true };
  const world = worldOf(sphere(1, UP, apart), sphere(1, RIGHT, apart), sphere(1, UP, { enabled: false }));
  near(world.contact(1, 2).depth, 2 - Math.SQRT2);
  assert.deepEqual([world.contact(1, 1), world.contact(1, 3), world.contact(3, 2)], [null, null, null]);
  refused(() => world.contact(1, 9), 'unknown-collider', /^b is 9/);
});

test('two unbounded shapes, or two made of triangles, pair but have no depth', () => {
  for (const [a, b] of [
    [FLOOR, PLANE],
    [FLOOR, FLOOR],
    [RAY, PLANE],
    [CUBE, FIELD],
    [CUBE, CUBE],
  ]) {
    const world = worldOf(a, b);
    assert.deepEqual([...world.step().pairs], [1, 2]);
    refused(() => world.contact(1, 2), 'unsupported');
    assert.deepEqual([...world.contacts([1, 2])], [0, 0, 0, 0]);
    assert.deepEqual(worldOf(a).overlap(b, { margin: -100 }), [1]);
  }
  near(worldOf(FLOOR, CUBE).contact(1, 2).depth, 1);
});

test("contacts gives a normal and a depth for each of a step's pairs, and zeros once they part", () => {
  const world = worldOf(sphere(1, [0, 0.75, 0]), FLOOR, box([1, 1, 1], [5, 0, 0]), sphere(1, [9, 1, 0]));
  const { pairs } = world.step();
  assert.deepEqual([...pairs], [1, 2, 2, 3, 2, 4]);
  near(world.contacts(pairs), [...DOWN, 0.25, ...UP, 0.5, ...UP, 0]);
  world.remove(1);
  world.setTransform(4, [9, 2, 0]);
  near(world.contacts(pairs), [0, 0, 0, 0, ...UP, 0.5, 0, 0, 0, 0]);
});

test('a positive margin adds what is that near, and a negative one leaves out what is in no deeper', () => {
  overFloors((floor, at) => {
    const finds = (height, margin) => [
      worldOf(floor).overlap(at(height), { margin }).length,
      worldOf(at(height)).overlap(floor, { margin }).length,
    ];
    for (const height of [0.25, 0, -0.125]) {
      assert.deepEqual(finds(height, height + 0.001), [1, 1]);
      assert.deepEqual(finds(height, height - 0.001), [0, 0]);
      assert.deepEqual(finds(height, height), height < 0 ? [0, 0] : [1, 1]);
    }
  });
});

test('a margin is measured round a corner, not along the axes', () => {
  const world = worldOf(box([2, 2, 2], [5, 6, 0]));
  assert.deepEqual(world.overlap(box([2, 2, 2]), { margin: 4.99 }), []);
  assert.deepEqual(world.overlap(box([2, 2, 2]), { margin: 5 }), [1]);
});

test('a body that is cast at a floor stops on it, and maxDistance is inclusive', () => {
  overFloors((floor, at) => {
    const world = worldOf(floor);
    const { distance, point, normal } = world.shapecast(at(2), [1, -2, 0]);
    near([distance, point.y], [Math.sqrt(5), 0]);
    near(normal, UP, 1e-4);
    near(world.shapecast(at(2), DOWN, { maxDistance: 2 })?.distance ?? -1, 2);
    assert.equal(world.shapecast(at(2), DOWN, { maxDistance: 1.999 }), null);
  });
});

test('a body on a floor hits it at 0 if it moves in, and misses if it moves along or away', () => {
  overFloors((floor, at) => {
    const world = worldOf(floor);
    near(world.shapecast(at(0), [1, -0.01, 0]).distance, 0, 1e-4);
    for (const direction of [UP, RIGHT, [1, 0, -3], [1, 0.01, 0]])
      assert.equal(world.shapecast(at(0), direction), null);
  });
});

test('a cast slides over flush seams to the wall beyond', () => {
  for (const tile of [box([2, 2, 2]), HULL, CUBE]) {
    const tiles = [0, 2, 4, 6, 8].map((x) => ({ ...tile, position: [x, -1, 0] }));
    const world = worldOf(box([2, 9, 9], [10, 0, 0]), ...tiles);
    for (const body of BODIES) {
      const start = { ...body, position: UP };
      const hit = world.shapecast(start, RIGHT);
      assert.equal(hit.id, 1, `${JSON.stringify(body)} over a ${tile.type}`);
      near(hit.distance, 9 - worldOf(start).bounds(1).max.x);
    }
  }
});

test('a sphere that is cast past an edge is stopped by the edge', () => {
  for (const block of [box([2, 2, 2]), HULL, CUBE]) {
    const { distance, point, normal } = worldOf(block).shapecast(sphere(1, [1.6, 5, 0]), DOWN);
    near(distance, 3.2);
    near(point, [1, 1, 0]);
    near(normal, [0.6, 0.8, 0]);
    assert.equal(worldOf(block).shapecast(sphere(1, [2.001, 5, 0]), DOWN), null);
  }
});

test('only a bounded convex shape can be cast, and at rest it needs no direction', () => {
  const world = worldOf(sphere(1));
  for (const shape of [FLOOR, PLANE, RAY, CUBE, FIELD])
    refused(() => world.shapecast(shape, UP), 'invalid-argument', /^shape must be bounded and convex/);
  assert.equal(world.shapecast(sphere(1), [0, 0, 0], { maxDistance: 0 }), null);
});

test('nearest measures to the surface, and from inside gives 0 and the shortest way out', () => {
  for (const floor of FLOORS) {
    const world = worldOf(floor);
    const { distance, point, normal } = world.nearest([1, 3, 2], { maxDistance: 3 });
    near([distance, ...Object.values(point), ...Object.values(normal)], [3, 1, 0, 2, ...UP]);
    assert.equal(world.nearest([1, 3, 2], { maxDistance: 2.999 }), null);
    const isSolid = !['plane', 'mesh', 'heightfield'].includes(floor.type);
    near(world.nearest([1, -0.25, 2]).distance, isSolid ? 0 : 0.25);
    near(world.nearest([1, -0.25, 2]).normal, isSolid ? UP : DOWN);
  }
});

test('nearestMany goes by surfaces and not centres, and a tie goes to the lower id', () => {
  const world = worldOf(sphere(1, [4, 0, 0]), box([2, 2, 2], [0, 4, 0]), sphere(8, [0, 0, 10]), sphere(1, [-4, 0, 0]));
  const found = (...args) => world.nearestMany([0, 0, 0], ...args).map(({ id, distance }) => `${id} at ${distance}`);
  assert.deepEqual(found(9), ['3 at 2', '1 at 3', '2 at 3', '4 at 3']);
  assert.deepEqual(found(2, { exclude: 1 }), ['3 at 2', '2 at 3']);
  assert.deepEqual(found(9, { maxDistance: 2.5 }), ['3 at 2']);
  assert.deepEqual(found(0), []);
});

test('a rectangle ends at the viewport, and at the near and far planes', () => {
  const world = worldOf(...[0, 10, 12].map((x) => sphere(1, [x, 0, -5])), sphere(1, [0, 0, 5]), sphere(1, [0, 0, -20]));
  const camera = { ...orthographic({ near: 0, far: 20 }), viewport: { x: 50, y: 30, width: 200, height: 200 } };
  assert.deepEqual(world.pickRect(999, -999, -999, 999, camera), [1, 2, 5]);
  assert.deepEqual(world.pickRect(999, -999, -999, 999, camera, { mode: 'contain' }), [1]);
  assert.deepEqual(world.pickRect(139, 119, 161, 141, camera, { mode: 'contain' }), [1]);
  assert.deepEqual(world.pickRect(255, 30, 300, 230, camera), []);
});

test('a rectangle in a view with no far plane reaches distant and endless shapes', () => {
  const world = worldOf(sphere(10, [0, 0, -1e6]), { ...FLOOR, distance: -50 }, { ...RAY, position: [0, 0, -9] });
  for (const depth of Object.keys(DEPTHS)) {
    const camera = perspective({ far: Number.POSITIVE_INFINITY, depth });
    assert.deepEqual(world.pickRect(90, 90, 110, 110, camera), [1, 2, 3]);
    assert.deepEqual(world.pickRect(90, 90, 110, 110, camera, { mode: 'contain' }), [1]);
    assert.deepEqual(world.pickRect(90, 10, 110, 20, camera), []);
  }
});

test("each ray's own limit and owner apply as well as those of the batch", () => {
  const world = worldOf(...[1, 2, 3].map((owner) => sphere(1, [3 * owner, 0, 0], { owner })));
  const rays = [0, 1, 2].flatMap(() => [0, 0, 0, 2, 0, 0]);
  const idsWith = (options) => [...world.raycastMany(rays, options).ids];
  assert.deepEqual(idsWith({ excludeOwners: [0, 1, 2] }), [1, 2, 1]);
  assert.deepEqual(idsWith({ excludeOwners: [0, 1, 2], excludeOwner: 1 }), [2, 2, 3]);
  assert.deepEqual(idsWith({ excludeOwners: [0, 0, 1], maxDistances: [1.9, 2, 9], maxDistance: 4 }), [0, 1, 0]);
  assert.deepEqual(world.raycastMany([0, 0, 0, ...RIGHT, 0, 0, 0, ...UP]), {
    ids: Uint32Array.of(1, 0),
    distances: Float32Array.of(2, Number.POSITIVE_INFINITY),
    normals: Float32Array.of(-1, 0, 0, 0, 0, 0),
  });
  refused(() => world.raycastMany(rays.with(9, 0)), 'invalid-argument', /^rays at index 1: that ray's direction/);
  refused(() => world.raycastMany(rays.slice(1)), 'invalid-argument', /^rays must be .* 6 numbers for each ray/);
  refused(() => idsWith({ maxDistances: [1, 1, -1] }), 'invalid-argument', /^maxDistances at index 2/);
  refused(() => idsWith({ excludeOwners: [1, 1] }), 'invalid-argument', /^excludeOwners must be .* at least 3/);
});
