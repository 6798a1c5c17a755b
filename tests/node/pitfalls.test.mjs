// Faults that other libraries have shipped. The two that need a page are in tests/browser/canvas.test.mjs.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { World } from 'sweepcast';
import { Matrix4, Quaternion, Vector3 } from 'three';
import { DEPTHS, orthographic, perspective } from '../support/cameras.mjs';
import { castAt, touch, varied } from '../support/cases.mjs';
import { AXIS_TURNS, box, near, pairNames, refused, sphere } from '../support/checks.mjs';
import { seeded } from '../support/random.mjs';

const unitBoxes = (at) => [
  { type: 'aabb', min: [0, 0, 0], max: at([1, 1, 1]) },
  box(at([1, 1, 1]), at([0.5, 0.5, 0.5])),
];

test('boxes with parallel edges overlap', () => {
  varied((at, _, turn) => {
    const cube = (position, [x, y, z, w]) => box(at([1, 1, 1]), at(position), { rotation: [...turn([x, y, z]), w] });
    assert.ok(touch(cube([0, 0, 0], [1, 0, 0, 2]), cube([0.9, 0, 0], [2, 2, 1, 4])));
  });
});

test('a ray along a face hits', () => {
  varied((at, scale, turn) => {
    for (const shape of unitBoxes(at)) {
      for (const [x, zero] of [
        [0, 0],
        [0, -0],
        [1, 0],
        [1, -0],
      ]) {
        near(castAt(shape, at([x, 0.5, -2]), turn([zero, 0, 1])).distance, 2 * scale, 1e-6 * scale);
      }
      assert.equal(castAt(shape, at([1.00001, 0.5, -2]), turn([0, 0, 1])), null);
    }
  });
});

test('a ray that starts on or in any shape hits at 0, or skips it', () => {
  varied((at, scale, turn) => {
    const starts = [
      ...unitBoxes(at).flatMap((shape) => [
        [shape, [0.5, 0.5, 0]],
        [shape, [0.5, 0.5, 0.5]],
      ]),
      [sphere(scale), [0, 0, -1]],
      [sphere(scale), [0, 0, 0]],
      [{ type: 'plane', normal: turn([0, 0, 1]), distance: scale }, [3, 4, 1]],
      [{ type: 'segment', start: at([0, 0, 1]), end: at([2, 2, 1]) }, [1, 1, 1]],
      [{ type: 'ray', origin: at([0, 0, 1]), direction: turn([1, 1, 0]) }, [7, 7, 1]],
    ];
    for (const [shape, origin] of starts) {
      const hit = castAt(shape, at(origin), turn([0, 0, -1]));
      assert.equal(hit.distance, 0);
      near(hit.normal, turn([0, 0, 1]), 0);
      assert.equal(castAt(shape, at(origin), turn([0, 0, -1]), { inside: 'skip' }), null);
    }
    assert.equal(castAt(sphere(scale), at([2, 0, 0]), turn([1, 0, 0])), null);
  });
});

test('a distant ray misses by a little, or hits by a little', () => {
  varied((at, scale, turn) => {
    for (const shape of [sphere(0.5 * scale), box(at([1, 1, 1]))]) {
      for (const distance of [1e4, 1e6]) {
        assert.equal(castAt(shape, at([0, 0.6, -distance]), turn([0, 0, 1])), null);
        near(
          castAt(shape, at([0, 0.4, -distance]), turn([0, 0, 1])).point,
          at([0, 0.4, shape.radius ? -0.3 : -0.5]),
          1e-5 * scale,
        );
      }
    }
  });
});

test('an orthographic pick finds what lies behind the camera', () => {
  const world = new World();
  world.add(sphere(1, [5, 0, 20]));
  for (const depth of Object.keys(DEPTHS)) near(world.pick(150, 100, orthographic({ depth })).point, [5, 0, 21]);
});

test('huge and infinite far planes work in each depth convention, also as float32', () => {
  const world = new World();
  world.add(sphere(1, [0, 0, -10]));
  world.add(sphere(1, [0, 0, -5]));
  for (const depth of Object.keys(DEPTHS)) {
    for (const far of [1e8, Number.POSITIVE_INFINITY]) {
      const camera = perspective({ far, depth });
      for (const projection of [camera.projection, new Float32Array(camera.projection)]) {
        near(world.pick(100, 100, { ...camera, projection }).point, [0, 0, -4]);
        assert.deepEqual(
          world.pickAll(100, 100, { ...camera, projection }).map(({ id }) => id),
          [2, 1],
        );
      }
    }
  }
});

test('a huge floor does not widen the tolerance above it', () => {
  for (const turn of AXIS_TURNS) {
    for (const isStatic of [false, true]) {
      const floor = box(turn([1e6, 2, 1e6]), turn([0, -1, 0]), { static: isStatic });
      for (const x of [0, 4e5]) {
        for (const shape of [sphere(0.5), box([1, 1, 1])]) {
          assert.ok(touch(floor, { ...shape, position: turn([x, 0.5, 0]) }));
          assert.ok(!touch(floor, { ...shape, position: turn([x, 0.51, 0]) }));
        }
      }
    }
  }
});

test('rounding in the clock loses no tick', () => {
  for (const [tickRate, framesPerTick] of [
    [20, 6],
    [60, 1],
    [30, 7],
    [50, 3],
  ]) {
    const world = new World({ tickRate });
    for (let frame = 1; frame <= 600; frame++) {
      assert.equal(world.update(1 / (tickRate * framesPerTick)) !== null, frame % framesPerTick === 0);
    }
  }
});

test('an offset is scaled', () => {
  for (const turn of AXIS_TURNS) {
    for (const cube of [box([1, 1, 1]), { type: 'aabb', min: [-0.5, -0.5, -0.5], max: [0.5, 0.5, 0.5] }]) {
      const world = new World();
      const { min, max } = world.bounds(world.add({ ...cube, offset: turn([1, 0, 0]), scale: turn([2, 1, 1]) }));
      near(min, turn([1, -0.5, -0.5]), 0);
      near(max, turn([3, 0.5, 0.5]), 0);
    }
  }
});

test('a box follows shear, from a matrix or from an offset rotation', () => {
  for (const turn of AXIS_TURNS) {
    const eighth = new Quaternion().setFromAxisAngle(new Vector3(...turn([0, 0, 1])), Math.PI / 4);
    const matrix = new Matrix4()
      .makeScale(...turn([3, 1, 1]))
      .multiply(new Matrix4().makeRotationFromQuaternion(eighth));
    for (const shear of [{ matrix }, { scale: turn([3, 1, 1]), offsetRotation: eighth }]) {
      const shape = { type: 'box', size: [2, 2, 2], ...shear };
      near(castAt(shape, turn([4, 0, 5]), turn([0, 0, -1])).distance, 4);
      assert.equal(castAt(shape, turn([4, 0.2, 5]), turn([0, 0, -1])), null);
      assert.ok(touch(shape, sphere(0.01, turn([4, 0, 0]))) && !touch(shape, sphere(0.01, turn([4, 0.2, 0]))));
    }
  }
});

test('a quaternion of any length is normalised, however it comes in', () => {
  for (const length of [0.5, 1e-30, 1e30]) {
    const rotation = [length, 0, 0, length];
    const world = new World();
    const ids = [
      world.add(box([2, 4, 6], [0, 0, 0], { rotation })),
      world.add(box([2, 4, 6])),
      world.add(box([2, 4, 6])),
    ];
    world.setTransform(ids[1], [0, 0, 0], rotation);
    world.setTransforms([ids[2]], [0, 0, 0], rotation);
    for (const id of ids) near(world.bounds(id).max, [1, 3, 2]);
  }
});

test('add(get(id)) keeps every bit, ten times over', () => {
  const random = seeded(3);
  const world = new World();
  for (let round = 0; round < 300; round++) {
    const matrix = [...random.vector(-2, 2), 0, ...random.vector(-2, 2), 0, ...random.vector(-2, 2), 0, 1, 2, 3, 1];
    const turned = { rotation: random.rotation(), scale: random.vector(-3, 3) };
    const unsheared = new Matrix4().compose(
      new Vector3(),
      new Quaternion(...turned.rotation).normalize(),
      new Vector3(...turned.scale),
    );
    const shape = random.pick([
      box(random.vector(0, 2)),
      sphere(random.unit()),
      { type: 'plane', normal: random.vector(-5, 5), distance: 0.1 },
    ]);
    const transform = random.pick([turned, { matrix }, { matrix: unsheared }]);
    const first = world.add({ ...shape, ...transform, offsetRotation: random.rotation() });
    assert.equal('matrix' in world.get(first), transform.matrix === matrix);
    let copy = first;
    for (let generation = 0; generation < 10; generation++) copy = world.add(world.get(copy));
    assert.deepEqual(world.get(copy), world.get(first));
    assert.deepEqual(world.bounds(copy), world.bounds(first));
  }
});

test('one bad number in a batch is named, and nothing moves', () => {
  const world = new World();
  const ids = Array.from({ length: 101 }, () => world.add(box([1, 1, 1])));
  const filled = (Type, row, bad) => Type.from(ids.flatMap((_, i) => (i === 57 && bad) || row));
  const moved = new Matrix4().makeTranslation(1, 1, 1).elements;
  for (const Type of [Array, Float32Array, Float64Array]) {
    const [positions, rotations] = [filled(Type, [1, 1, 1]), filled(Type, [0, 1, 0, 0])];
    for (const bad of [Number.NaN, Number.POSITIVE_INFINITY, 1e39, -2e9]) {
      refused(
        () => world.setTransforms(ids, filled(Type, [1, 1, 1], [1, bad, 1])),
        'invalid-argument',
        /^positions at index 57 /,
      );
      refused(
        () => world.setTransforms(ids, positions, rotations, filled(Type, [1, 1, 1], [1, 1, bad])),
        'invalid-argument',
        /^scales at index 57 /,
      );
      refused(
        () => world.setMatrices(ids, filled(Type, moved, moved.with(5, bad))),
        'invalid-argument',
        /^matrices at index 57 /,
      );
    }
    refused(
      () => world.setTransforms(ids, positions, filled(Type, [0, 1, 0, 0], [0, 0, 0, 0])),
      'invalid-argument',
      /^rotations at index 57 /,
    );
    refused(() => world.setTransforms(ids.with(57, 999), positions), 'unknown-collider', /^ids at index 57 is 999/);
    refused(() => world.setTransforms(ids.with(57, Number.NaN), positions), 'invalid-argument', /^ids at index 57 /);
  }
  for (const id of ids) near(world.getPosition(id), [0, 0, 0], 0);
});

test('a pair that is broken inside its begin listener gets one end', () => {
  const breakers = [
    (world, b) => world.remove(b),
    (world, b) => world.set(b, { enabled: false }),
    (world, b) => world.set(b, { mask: 2 }),
    (world, b) => world.set(b, { scale: 0 }),
    (world) => world.clear(),
  ];
  for (const breakPair of breakers) {
    const world = new World();
    const log = [];
    world.add(sphere(1));
    world.add(sphere(1));
    world.on('begin', (a, b) => log.push(`begin ${a} ${b}`) && breakPair(world, b));
    world.on('end', (a, b) => log.push(`end ${a} ${b}`));
    world.step();
    world.add(sphere(1, [100, 0, 0]));
    world.step();
    world.step();
    assert.deepEqual(log, ['begin 1 2', 'end 1 2']);
  }
});

test('queries see every change without a step', () => {
  for (const isStatic of [false, true]) {
    const world = new World();
    const id = world.add(box([20, 20, 20], [0, 0, 0], { static: isStatic }));
    const drop = () => world.raycast([0, 20, 0], [0, -1, 0])?.distance;
    assert.equal(drop(), 10);
    world.setTransform(id, [0, -5, 0]);
    assert.equal(drop(), 15);
    world.setTransforms([id], [0, -6, 0]);
    assert.equal(drop(), 16);
    world.remove(id);
    assert.equal(drop(), undefined);
  }
});

test('a loop over began survives the growth of memory', () => {
  const world = new World();
  for (let i = 0; i < 20; i++) world.add(sphere(1, [10 * (i >> 1), 0, 0]));
  const { began } = world.step();
  const seen = [];
  for (let i = 0; i < began.length; i += 2) {
    seen.push(began[i], began[i + 1]);
    for (let added = 0; added < 10_000; added++) world.add(sphere(0.1, [added, 10 + i, 0]));
  }
  assert.deepEqual(
    seen,
    Array.from({ length: 20 }, (_, i) => i + 1),
  );
  assert.equal(pairNames(world.step().pairs).length, 10);
  world.dispose();
});

test("a removed id is refused, and does not reach its slot's next collider", () => {
  const world = new World();
  const a = world.add(sphere(1));
  world.remove(a);
  const b = world.add(sphere(1));
  refused(() => world.setTransform(a, [5, 5, 5]), 'unknown-collider');
  near(world.getPosition(b), [0, 0, 0], 0);
  assert.equal(world.raycast([0, 0, 5], [0, 0, -1]).id, b);
});
