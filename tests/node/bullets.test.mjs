// Swept colliders and `impact`.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { intersects, World } from 'sweepcast';
import { Line3, Matrix4, Quaternion, Vector3 } from 'three';
import { varied, worldOf } from '../support/cases.mjs';
import { box, near, pairNames, refused, sphere, xyz } from '../support/checks.mjs';
import { CUBE } from '../support/meshes.mjs';
import { seeded } from '../support/random.mjs';

const bullet = (position, rest) => sphere(0.1, position, { swept: true, ...rest });
const WALL = box([0.1, 9, 9], [5, 0, 0], { static: true });
const began = (world) => pairNames(world.step().began);

test('a cast stops at a wall, and a swept collider that crosses it begins a pair', () => {
  varied((at, scale, turn) => {
    const ball = sphere(0.1 * scale);
    const world = worldOf(box(at([0.1, 9, 9]), at([5, 0, 0])));
    near(world.shapecast(ball, turn([1, 0, 0])).distance, 4.85 * scale, 1e-5 * scale);
    const [plain, swept] = [world.add({ ...ball, owner: 1 }), world.add({ ...ball, owner: 1, swept: true })];
    for (const id of [plain, swept]) world.setTransform(id, at([10, 0, 0]));
    assert.deepEqual(began(world), ['1-3']);
    const { time, point, normal } = world.impact(swept, 1);
    near(time, 0.485);
    near(point, at([4.95, 0, 0]), 1e-5 * scale);
    near(normal, turn([1, 0, 0]));
    near(world.impact(1, swept).normal, turn([-1, 0, 0]));
    assert.deepEqual(pairNames(world.step().ended), ['1-3']);
    assert.equal(world.impact(1, swept), null);
  });
});

test('bullets of every shape meet targets of every shape, static, moving or sensors', () => {
  const bullets = [
    ...[sphere(0.1), sphere(0), box([0.2, 0.2, 0.2]), { type: 'aabb', min: [-0.1, 0, 0], max: [0.1, 0.1, 0.1] }],
    ...[
      { type: 'capsule', radius: 0.1, length: 0.2 },
      { type: 'cylinder', radius: 0.1, height: 0.2 },
    ],
    ...[
      { type: 'segment', start: [0, -0.1, 0], end: [0, 0.1, 0] },
      { type: 'convex', points: CUBE.vertices, scale: 0.1 },
    ],
  ];
  const targets = [
    ...[sphere(1), box([2, 2, 2]), CUBE, { ...CUBE, type: 'convex', points: CUBE.vertices }],
    ...[
      { type: 'capsule', radius: 1, length: 1 },
      { type: 'cylinder', radius: 1, height: 1 },
    ],
    ...['plane', 'halfspace'].map((type) => ({ type, normal: [-1, 0, 0], distance: 1 })),
    { type: 'ray', origin: [-1, 0, -5], direction: [0, 0, 1] },
    { type: 'heightfield', heights: [1, 1, 1, 1], rows: 2, columns: 2, size: [4, 1, 4], rotation: [0, 0, 1, 1] },
  ];
  for (const shape of bullets) {
    for (const target of targets) {
      for (const options of [{}, { static: true }, { sensor: true }]) {
        const world = worldOf({ ...target, ...options }, { ...shape, position: [-20, 0, 0], swept: true });
        const front = world.bounds(2).max.x + 20;
        world.setTransform(2, [20, 0, 0]);
        assert.deepEqual(began(world), ['1-2'], `${shape.type} at ${target.type}`);
        near(world.impact(1, 2).time, (19 - front) / 40);
      }
    }
  }
});

test('two swept colliders pair if they are in one place at one time, and not if their lines only cross', () => {
  const cross = (end) => {
    const world = worldOf(bullet([-10, 0, 0]), bullet([0, -10, 0]));
    world.setTransforms([1, 2], [10, 0, 0, 0, end, 0]);
    world.step();
    return world.impact(1, 2);
  };
  const { time, point, normal } = cross(10);
  const arm = 0.1 * Math.SQRT2;
  near(time, 0.5 - arm / 20);
  near(point, [-arm / 2, -arm / 2, 0], 1e-4);
  near(normal, [Math.SQRT1_2, -Math.SQRT1_2, 0], 1e-4);
  assert.equal(cross(30), null);
});

test('in a crowd, bullets pair just when their centres come within their radii', () => {
  const random = seeded(5);
  for (const spread of [0, 0.5, 8]) {
    const lines = Array.from({ length: 80 }, () => random.vector(-2, 2)).map((from) => [
      from,
      from.map((at) => at + 30 + random.between(-spread, spread)),
    ]);
    const pairsOf = (some) => {
      const world = worldOf(...some.map(([from]) => sphere(0.25, from, { swept: true })));
      for (const [i, [, to]] of some.entries()) world.setTransform(i + 1, to);
      return began(world);
    };
    const meet = ([a, b], [c, d]) =>
      new Line3(new Vector3(...a).sub(new Vector3(...c)), new Vector3(...b).sub(new Vector3(...d)).addScalar(1e-12))
        .closestPointToPoint(new Vector3(), true, new Vector3())
        .length() <= 0.5;
    const expected = lines.flatMap((one, a) =>
      lines.flatMap((other, b) => (a < b && meet(one, other) ? [`${a + 1}-${b + 1}`] : [])),
    );
    assert.ok(expected.length > 10);
    assert.deepEqual(pairsOf(lines), expected);
  }
});

test('a volley in which no two come near costs no exact tests', () => {
  const starts = Array.from({ length: 1000 }, (_, i) => [i % 10, Math.floor(i / 10) % 10, Math.floor(i / 100)]);
  const world = worldOf(...starts.map((position) => bullet(position)));
  world.setTransforms(
    world.ids(),
    starts.flat().map((at) => at + 20),
  );
  assert.deepEqual([world.step().pairs.length, world.stats.candidates], [0, 0]);
});

test('impact tells what a bullet hit first, to listeners too, and after the bullet is gone', () => {
  const world = worldOf({ ...WALL, position: [8, 0, 0] }, WALL, bullet());
  const times = [];
  world.on('begin', (a, b) => world.remove(b) + times.push(world.impact(a, b).time));
  world.setTransform(3, [10, 0, 0]);
  world.step();
  near(times, [0.785, 0.485]);
  near(world.impact(2, 3).time, 0.485);
  assert.deepEqual([world.impact(1, 2), world.impact(3, 3), world.impact(0, 99)], [null, null, null]);
});

test('a bullet that starts in something, or lies on it, touches it at time 0', () => {
  const world = worldOf(box([2, 2, 2]), bullet([0.5, 0, 0]), bullet([0, 1.1, 0]), sphere(0.1, [0, -1, 0]));
  world.setTransform(2, [9, 0, 0]);
  assert.deepEqual(began(world), ['1-2', '1-3', '1-4']);
  assert.deepEqual(
    [2, 3, 4].map((id) => world.impact(1, id)?.time),
    [0, 0, undefined],
  );
});

test('the line is straight from the last step, and adding, enabling, teleport and move restart it', () => {
  const beyond = [10, 0, 0];
  const pairsAfter = (act) => {
    const world = worldOf(WALL, bullet());
    act(world);
    return world.step().pairs.length / 2;
  };
  const crossings = [
    (world) => world.set(2, { position: beyond, swept: true, enabled: true }),
    (world) => world.setMatrix(2, new Matrix4().setPosition(...beyond)),
    (world) => [[0, 50, 0], beyond].map((position) => world.setTransform(2, position)),
    (world) => [world.teleport(2, beyond), world.setTransform(2, [0, 0, 0])],
  ];
  const restarts = [
    (world) => [beyond, [0, 1, 0]].map((position) => world.setTransform(2, position)),
    (world) => world.teleport(2, beyond),
    (world) => [world.setTransform(2, beyond), world.move(2, [0, 0, 0])],
    (world) => [world.set(2, { enabled: false }), world.set(2, { position: beyond, enabled: true })],
    (world) => [world.set(2, { scale: 0 }), world.setTransform(2, beyond, undefined, 1)],
    (world) => [world.set(2, { swept: false, position: beyond }), world.set(2, { swept: true })],
    (world) => [world.remove(2), world.add(bullet(beyond))],
  ];
  assert.deepEqual(
    [crossings.map(pairsAfter), restarts.map(pairsAfter)],
    [crossings.map(() => 1), restarts.map(() => 0)],
  );
});

test('a step that fails keeps the lines and the last impacts', () => {
  const world = new World({ maxPairs: 1 });
  for (const collider of [WALL, bullet(), bullet([0, 1, 0])]) world.add(collider);
  world.setTransforms([2, 3], [10, 0, 0, 10, 1, 0]);
  refused(() => world.step(), 'limit-exceeded');
  assert.equal(world.impact(1, 2), null);
  world.remove(3);
  assert.deepEqual(began(world), ['1-2']);
});

test('only bounded convex shapes that are not static can be swept', () => {
  const world = worldOf(bullet(), CUBE);
  const calls = [
    ...[CUBE, { type: 'plane', normal: [0, 1, 0], distance: 0 }, WALL].map(
      (shape) => () => world.add({ ...shape, swept: true }),
    ),
    ...[CUBE, { static: true }].map((changes) => () => world.set(1, changes)),
    () => world.set(2, { swept: true }),
  ];
  for (const call of calls) refused(call, 'invalid-argument', /^swept is only for bounded convex/);
  refused(() => world.set(1, { swept: 1 }), 'invalid-argument', /^swept must be true or false/);
  assert.deepEqual([world.size, world.get(1).type, world.get(1).swept, world.get(2).swept], [2, 'sphere', true, false]);
});

test('random boxes pair just when the hull of their two ends does, and first touch where a cast stops', () => {
  const random = seeded(7);
  let hits = 0;
  for (let round = 0; round < 1500; round++) {
    const [from, to, size] = [random.vector(-6, 6), random.vector(-6, 6), random.vector(0.1, 1)];
    const rotation = new Quaternion(...random.rotation()).normalize();
    const shape = random.pick([sphere(1.5), CUBE, box([4, 0.1, 3]), { type: 'cylinder', radius: 1, height: 3 }]);
    const target = { ...shape, rotation: random.rotation() };
    const corners = [0, 1, 2, 3, 4, 5, 6, 7].map((corner) =>
      new Vector3()
        .fromArray(CUBE.vertices, 3 * corner)
        .multiply(new Vector3(...size))
        .applyQuaternion(rotation)
        .divideScalar(2),
    );
    const points = [from, to].flatMap((end) => corners.flatMap((corner) => xyz(new Vector3(...end).add(corner))));
    const [world, path] = [worldOf(target), new Vector3(...to).sub(new Vector3(...from))];
    const start = box(size, from, { rotation });
    const travel = intersects(start, target) ? 0 : world.shapecast(start, path)?.distance;
    world.setTransform(world.add({ ...start, swept: true }), to);
    assert.equal(world.step().pairs.length > 0, intersects({ type: 'convex', points }, target));
    if (!world.impact(1, 2)) continue;
    near(world.impact(1, 2).time * path.length(), travel, 1e-3);
    hits++;
  }
  assert.ok(hits > 200, `${hits} hits`);
});

for (const [name, radius] of [
  ['with a radius', 0.01],
  ['that are points', 0],
]) {
  test(`10,000 bullets ${name}, at 1,000 units a second, all begin a pair with a wall of single triangles`, () => {
    const [world, random, struck] = [new World(), seeded(3), new Set()];
    const heights = new Float32Array(21 * 21);
    const wall = world.add({
      type: 'heightfield',
      heights,
      rows: 21,
      columns: 21,
      size: [100, 1, 100],
      rotation: [1, 0, 0, 1],
      static: true,
    });
    // Half of them fly straight at an edge or a corner of the triangles.
    const shots = Array.from({ length: 10_000 }, (_, i) => {
      const aim =
        i % 2
          ? new Vector3(random.between(-45, 45), random.between(-45, 45), 0)
          : new Vector3(((i / 2) % 71) * 1.25 - 45, Math.floor(i / 142) * 1.25 - 45, 0);
      const heading = new Vector3(...(i % 2 ? random.vector(-1, 1) : [0, 0, 0])).setZ(1).normalize();
      const position = aim.addScaledVector(heading, -random.between(1, 199));
      return { id: world.add(sphere(radius, position, { swept: true })), position, heading };
    });
    world.on('begin', (a, b) => a === wall && struck.add(b) && near(world.impact(a, b).point.z, 0, 1e-4));
    for (let tick = 0; tick < 4; tick++) {
      for (const { id, position, heading } of shots)
        world.setTransform(id, position.addScaledVector(heading, 1000 / world.tickRate));
      world.step();
    }
    assert.equal(struck.size, 10_000);
  });
}
