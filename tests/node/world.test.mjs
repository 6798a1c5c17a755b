// What the model test cannot judge: the shapes of results, and the life of worlds, listeners and data.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { closestPoint, contains, intersects, raycast, World } from 'sweepcast';
import { Matrix4, Quaternion, Vector3 } from 'three';
import { box, near, refused, sphere } from '../support/checks.mjs';

function touchingPair(options) {
  const world = new World(options);
  return [world, world.add(sphere(1, [0, 0, 0], { data: 'a' })), world.add(sphere(1, [1, 0, 0], { data: 'b' }))];
}

test('get gives every field, with its default', () => {
  const world = new World();
  const [zero, none] = [
    { x: 0, y: 0, z: 0 },
    { x: 0, y: 0, z: 0, w: 1 },
  ];
  assert.deepEqual(world.get(world.add({ type: 'plane', normal: [0, 2, 0], distance: 0.1 })), {
    ...{ type: 'plane', normal: { x: 0, y: 2, z: 0 }, distance: Math.fround(0.1) },
    ...{ position: zero, rotation: none, scale: { x: 1, y: 1, z: 1 }, offset: zero, offsetRotation: none },
    ...{
      solid: null,
      layers: 1,
      mask: 2 ** 32 - 1,
      owner: 0,
      static: false,
      sensor: false,
      enabled: true,
      swept: false,
      oneWay: null,
      pickLayers: 2 ** 32 - 1,
      pickOnly: false,
      pickSide: 'both',
    },
  });
  assert.deepEqual([world.tickRate, world.size, world.stats], [20, 1, { axis: 0, candidates: 0 }]);
});

test("three.js's vectors, quaternions and matrices go in as they are, and are copied", () => {
  const world = new World();
  const position = new Vector3(1, 2, 3);
  const id = world.add(box(new Vector3(2, 4, 6), position, { rotation: new Quaternion(1, 0, 0, 1) }));
  position.x = 9;
  assert.deepEqual(world.bounds(id), { min: { x: 0, y: -1, z: 1 }, max: { x: 2, y: 5, z: 5 } });
  world.setMatrix(id, new Matrix4().makeScale(1, -2, 3));
  near(world.get(id).scale, [-1, 2, 3], 0);
  assert.deepEqual(world.bounds(id).max, { x: 1, y: 4, z: 9 });
});

test('a position keeps the shear, and a rotation or scale drops it', () => {
  const world = new World();
  const matrix = new Matrix4().makeShear(1, 0, 0, 0, 0, 0).setPosition(1, 2, 3);
  const changes = [
    [(id) => world.setTransform(id, [4, 5, 6]), true],
    [(id) => world.setTransforms([id], [4, 5, 6]), true],
    [(id) => world.set(id, { matrix, position: [4, 5, 6], scale: 7 }), true],
    [(id) => world.setTransform(id, [4, 5, 6], [0, 0, 0, 1]), false],
    [(id) => world.set(id, { position: [4, 5, 6], scale: 2 }), false],
  ];
  for (const [change, keeps] of changes) {
    const id = world.add({ type: 'box', size: [1, 1, 1], matrix });
    change(id);
    assert.deepEqual(world.get(id).matrix, keeps ? matrix.clone().setPosition(4, 5, 6).elements : undefined);
    near(world.getPosition(id), [4, 5, 6], 0);
  }
});

test('a sphere stays round, an aabb never turns, and a zero scale flattens or hides', () => {
  const world = new World();
  const boundsOf = (collider) => world.bounds(world.add(collider));
  near(boundsOf(sphere(1, [0, 0, 0], { scale: [0, -3, 2] })).max, [3, 3, 3], 0);
  near(
    boundsOf({ type: 'aabb', min: [0, 0, 0], max: [1, 2, 3], rotation: [1, 2, 3, 4], scale: [-1, 1, 1] }).min,
    [-1, 0, 0],
    0,
  );
  near(raycast(box([2, 2, 2], [0, 0, 0], { scale: [1, 0, 1] }), [0, 5, 0], [0, -1, 0]).distance, 5, 0);
  const hidden = box([2, 2, 2], [0, 0, 0], { matrix: new Float32Array(16) });
  assert.deepEqual(
    [contains(hidden, [0, 0, 0]), intersects(hidden, sphere(1)), raycast(hidden, [0, 5, 0], [0, -1, 0])],
    [false, false, null],
  );
});

test('the bounds of planes and rays are infinite only where they have no end', () => {
  const world = new World();
  const far = Number.POSITIVE_INFINITY;
  const plane = world.bounds(world.add({ type: 'plane', normal: [0, -2, 0], distance: 3 }));
  assert.deepEqual(plane, { min: { x: -far, y: -3, z: -far }, max: { x: far, y: -3, z: far } });
  const ray = world.bounds(world.add({ type: 'ray', origin: [1, 2, 3], direction: [1, 0, -1] }));
  assert.deepEqual(ray, { min: { x: 1, y: 2, z: -far }, max: { x: far, y: 2, z: 3 } });
});

test('maxDistance is inclusive, a tie goes to the lower id, and a ball at rest misses', () => {
  const world = new World();
  for (const size of [0.2, 7, 100])
    world.add({ type: 'aabb', min: [-size, 0.3, -size], max: [size, size + 1, size], static: size > 1 });
  assert.equal(world.raycast([0, 0, 0], [0, 5, 0], { maxDistance: 0.3 }).distance, 0.3);
  assert.equal(world.raycast([0, 0, 0], [0, 5, 0], { maxDistance: 0.2999 }), null);
  assert.deepEqual(
    world.raycastAll([0, 0, 0], [0.1, 1, 0.3]).map(({ id }) => id),
    [1, 2, 3],
  );
  assert.equal(world.raycast([0, 1, 0], [0, 0, 0], { maxDistance: 0 }), null);
  assert.equal(world.raycast([0, 1, 0], [0, 1, 0], { maxDistance: 0 }).id, 1);
});

test('out is filled in place and returned', () => {
  const [world, a] = touchingPair();
  const [point, normal] = [new Vector3(), new Vector3()];
  const hit = { id: 0, distance: 0, point, normal };
  assert.equal(world.raycast([-5, 0, 0], [1, 0, 0], undefined, hit), hit);
  assert.deepEqual(hit, { id: a, distance: 4, point: new Vector3(-1, 0, 0), normal: new Vector3(-1, 0, 0) });
  assert.ok(hit.point === point && hit.normal === normal);
  const bounds = { min: point, max: normal };
  assert.equal(world.bounds(a, bounds), bounds);
  near(normal, [1, 1, 1], 0);
  assert.equal(world.getPosition(a, point), point);
  near(point, [0, 0, 0], 0);
});

test("a query takes a collider's fields, and ignores the options of other queries", () => {
  const [world, a] = touchingPair();
  const options = { surface: true, maxDistance: 10, sensors: true };
  near(closestPoint(world.get(a), [0, 0.5, 0], options), [0, 1, 0]);
  assert.equal(raycast(world.get(a), [0, 5, 0], [0, -1, 0], options).distance, 4);
});

test("a removed collider's data answers until the step after its ends", () => {
  const [world, a, b] = touchingPair();
  const lonely = world.add(sphere(1, [9, 0, 0], { data: 'c' }));
  world.step();
  world.clear();
  const answers = () => [a, b, lonely, Number.NaN, undefined].map((id) => world.data(id) ?? '-').join('');
  assert.equal(answers(), 'ab---');
  assert.deepEqual([...world.step().ended], [a, b]);
  assert.equal(answers(), 'ab---');
  world.step();
  assert.equal(answers(), '-----');
});

test('a later listener still has the data of what an earlier one removed', () => {
  const [world, a] = touchingPair();
  world.step();
  world.setTransform(a, [9, 9, 9]);
  const seen = [];
  world.on('end', (id) => world.remove(id));
  world.on('end', (id) => seen.push(world.data(id)));
  world.step();
  assert.deepEqual([seen, world.data(a)], [['a'], undefined]);
});

test('a listener cannot step, update or dispose; the rest still run and the step stands', () => {
  for (const call of [(world) => world.step(), (world) => world.update(1), (world) => world.dispose()]) {
    const [world] = touchingPair();
    let heard = 0;
    world.on('begin', () => call(world));
    world.on('begin', () => heard++);
    refused(() => world.step(), 'invalid-state', /from a listener/);
    assert.deepEqual([heard, world.step().began.length], [1, 0]);
  }
});

test('a listener stopped during a step hears no more, and one added waits for the next', () => {
  const [world] = touchingPair();
  world.add(sphere(1));
  const log = [];
  const stop = world.on('begin', () => {
    log.push('once');
    stop();
    world.on('begin', () => log.push('late'));
  });
  world.step();
  assert.deepEqual(log, ['once']);
});

test('after dispose, clean-up is safe and the rest throws', () => {
  const [world, a] = touchingPair();
  const stop = world.on('end', () => {});
  const { pairs } = world.step();
  world.dispose();
  world.dispose();
  stop();
  assert.deepEqual([world.remove(a), world.has(a), world.data(a), [...pairs]], [false, false, undefined, [1, 2]]);
  const calls = [
    () => world.add(sphere(1)),
    () => world.step(),
    () => world.size,
    () => world.get(a),
    () => world.clear(),
  ];
  for (const call of [...calls, () => world.on('end', stop), () => world.raycast([0, 0, 0], [1, 0, 0])])
    refused(call, 'invalid-state', /disposed/);
});

test('a getter among the arguments may call the world, and make its memory grow', () => {
  const [world, a, b] = touchingPair();
  const other = new World();
  const id = world.add({
    type: 'box',
    size: [2, 4, 6],
    position: {
      x: 7,
      get y() {
        other.setTransforms(new Uint32Array(2e6), new Float32Array(6e6));
        return world.raycast([0, 9, 0], [0, -1, 0], { exclude: [b] }).distance;
      },
      z: a,
    },
  });
  assert.deepEqual(world.bounds(id), { min: { x: 6, y: 6, z: -2 }, max: { x: 8, y: 10, z: 4 } });
});

test('the lists of a step may be transferred away', () => {
  const [world] = touchingPair();
  const { pairs } = world.step();
  structuredClone(pairs, { transfer: [pairs.buffer] });
  assert.deepEqual([...world.step().pairs], [1, 2]);
});

test('boxes of any depth and a plane that share a face tie', () => {
  const floors = [1, 100, 2000].map((depth) => box([20, depth, 20], [0, -depth / 2, 0]));
  const world = new World();
  for (const floor of [...floors, { type: 'plane', normal: [0, 1, 0], distance: 0 }, ...floors]) world.add(floor);
  for (let i = 1; i <= 500; i++) {
    const hits = world.raycastAll([0, i / 100, 0], [i / 1000, -1, 0.2]);
    assert.equal(hits.map(({ id }) => id).join(''), '1234567');
  }
});

test('a ball may slow to rest through every tiny velocity', () => {
  const world = new World();
  world.add(sphere(1, [5, 0, 0]));
  for (let speed = 1; speed > 0; speed /= 8) assert.equal(world.raycast([0, 0, 0], [speed, 0, 0]).distance, 4);
});

test('a shear too slight to keep does not move a long box', () => {
  const world = new World();
  const matrix = [1, 0, 0, 0, 0.9, 1e6, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
  near(world.bounds(world.add({ type: 'box', size: [1, 1, 1], matrix })).max.x, 0.95);
});
