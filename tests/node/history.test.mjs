// Queries that are asked `at` a past tick.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createGeometry, stateFromBytes, World } from 'sweepcast';
import { Quaternion, Vector3 } from 'three';
import { bones, busyWorld, EVERY_SHAPE, playTick } from '../support/busy-game.mjs';
import { box, near, refused, sphere } from '../support/checks.mjs';
import { DOWN } from '../support/grids.mjs';
import { seeded } from '../support/random.mjs';
import { cameraFor } from '../support/screen.mjs';

/** The x of the middle of a ball of radius 1 on the x axis. */
const xAt = (world, at) => (world.raycast([-1000, 0, 0], [1, 0, 0], { at })?.point.x ?? NaN) + 1;

function ballThrough(xs, history = 8) {
  const world = new World({ history });
  world.add(sphere(1, [0, 0, 0], { data: 'ball' }));
  for (const x of xs) {
    world.setTransform(1, [x, 0, 0]);
    world.step();
  }
  return world;
}

test('a query at a tick gives what it gave then, and changes nothing', () => {
  const { world } = busyWorld({ history: 6 });
  const ask = (tick, at) => {
    const random = seeded(tick);
    const [from, way, camera] = [random.vector(-5, 5), random.vector(-1, 1), cameraFor(tick, random)];
    // The two grids are edited, and edits are today's.
    const options = { at, exclude: [1, 2], barycentric: true };
    return [
      world.raycast(from, way, options),
      world.raycastAll(from, way, options),
      world.raycastMany([...from, ...way], options),
      world.isBlocked(from, way, options),
      world.pick(200, 170, camera, { ...options, radius: 30 }),
      world.pickRect(150, 100, 250, 200, camera, options),
      world.shapecast(sphere(1, from), way, options),
      world.overlap(sphere(4, from), options),
      world.nearestMany(from, 3, options),
      world.debugLines(options),
    ];
  };
  const answers = [];
  for (let tick = 1; tick <= 30; tick++) {
    playTick(world);
    answers[tick] = ask(tick);
    world.setTransform(11, [tick, 0, 0]);
    const hash = world.save().hash();
    for (let at = Math.max(tick - 5, 1); at <= tick; at++) assert.deepEqual(ask(at, at), answers[at]);
    assert.equal(world.save().hash(), hash);
  }
});

test('between two ticks, a collider is where a world with blended transforms has it', () => {
  let hits = 0;
  for (let seed = 1; seed <= 12; seed++) {
    const { vector, rotation, between, chance } = seeded(seed);
    const [world, blended] = [new World({ history: 2 }), new World()];
    const shapes = Object.entries(EVERY_SHAPE)
      .flatMap(([name, shape]) => (name === 'heightfield' ? [] : shape))
      .slice(0, -3);
    const pose = () => [
      new Vector3(...vector(-4, 4)),
      new Quaternion(...rotation()).normalize(),
      new Vector3(...vector(0.5, 2)),
    ];
    const paths = shapes.map(() =>
      [pose(), pose()].map((one, at, [first]) =>
        one.map((part, kind) => (at && chance(0.4) ? first[kind].clone() : part)),
      ),
    );
    for (const shape of shapes) for (const one of [world, blended]) one.add({ ...shape, static: seed % 4 === 0 });
    for (const end of [0, 1]) {
      for (const [at, path] of paths.entries()) world.setTransform(at + 1, ...path[end]);
      world.setSkinPose(2, { bones: bones(3 * end), morphs: [1 - end] });
      world.step();
    }
    for (let attempt = 0; attempt < 100; attempt++) {
      const share = between(0, 1);
      for (const [at, [from, to]] of paths.entries()) {
        blended.setTransform(
          at + 1,
          from[0].clone().lerp(to[0], share),
          from[1].clone().slerp(to[1], share),
          from[2].clone().lerp(to[2], share),
        );
      }
      blended.setSkinPose(2, { bones: bones(3 * share), morphs: [1 - share] });
      const [from, way, options] = [vector(-3, 3), vector(-1, 1), { at: 1 + share, barycentric: true }];
      const [hit, expected] = [world.raycast(from, way, options), blended.raycast(from, way)];
      assert.deepEqual(hit, world.raycastAll(from, way, options)[0] ?? null, 'a lone ray takes another way');
      assert.deepEqual([hit?.id, hit?.part, hit?.bone], [expected?.id, expected?.part, expected?.bone]);
      if (hit) near(hit.distance, expected.distance, 1e-3);
      hits += hit !== null;
    }
  }
  assert.ok(hits > 300);
});

test('nothing is blended across a teleport, or across being disabled', () => {
  const world = ballThrough([0, 10]);
  world.teleport(1, [50, 0, 0]);
  world.step();
  world.set(1, { enabled: false });
  world.set(1, { enabled: true, position: [70, 0, 0] });
  world.step();
  near(
    [1.5, 2.5, 3, 3.5, 4].map((at) => xAt(world, at)),
    [5, 10, 50, 50, 70],
  );
});

test("shapes and options are the tick's own, and edits are today's", () => {
  const world = new World({ history: 4 });
  world.add({ type: 'heightfield', rows: 2, columns: 2, heights: [0, 0, 0, 0], size: [4, 1, 4] });
  world.add(box([2, 2, 2], [9, 0, 0]));
  world.step();
  const heightsAt = (at) => [0, 9].map((x) => world.raycast([x, 20, 0], DOWN, { at, mask: 1 })?.point.y);
  assert.deepEqual(heightsAt(1), [0, 1]);
  world.setHeights(1, { row: 0, column: 0, rows: 2, columns: 2, heights: [3, 3, 3, 3] });
  world.set(2, { size: [4, 4, 4], layers: 2 });
  assert.deepEqual(heightsAt(1), [3, 1]);
  world.step();
  assert.deepEqual([1.5, 2].map(heightsAt), [
    [3, 1],
    [3, undefined],
  ]);
});

test('a removed collider is hit, and has its data, for as long as the history holds it', () => {
  const world = ballThrough([0, 10], 4);
  world.remove(1);
  for (const _ of [3, 4, 5]) world.step();
  assert.deepEqual([xAt(world, 2.5), xAt(world, 3), world.data(1)], [10, NaN, 'ball']);
  world.step();
  assert.equal(world.data(1), undefined);
  const cleared = ballThrough([0, 10]);
  cleared.clear();
  assert.deepEqual([xAt(cleared, 1.5), cleared.data(1)], [5, 'ball']);
});

test('a load drops the later ticks, and one from elsewhere drops them all', () => {
  const world = ballThrough([0, 10]);
  const early = world.save();
  world.teleport(1, [20, 0, 0]);
  world.step();
  const abandoned = world.save();
  assert.equal(xAt(world, 2.5), 10);
  world.load(early);
  refused(() => xAt(world, 2.5), 'invalid-argument', /which is 1 to 2$/);
  world.setTransform(1, [-30, 0, 0]);
  world.step();
  assert.deepEqual([world.tick, xAt(world, 1.5), xAt(world, 2.5)], [3, 5, -10]);
  for (const state of [abandoned, stateFromBytes(early.toBytes()), ballThrough([0, 10]).save()]) {
    world.load(state);
    refused(() => xAt(world, world.tick), 'invalid-argument', /^at needs a world that was given a `history`/);
    world.step();
    assert.ok(xAt(world, world.tick) >= 10);
  }
});

test('the history follows shiftOrigin, and a load undoes that', () => {
  const world = ballThrough([0, 10]);
  const states = [world.save()];
  for (const x of [100, 200]) {
    world.shiftOrigin([x, 0, 0]);
    world.step();
    states.push(world.save());
  }
  assert.deepEqual([xAt(world, 1.5), xAt(world, 2.5), xAt(world, 4)], [-295, -290, -290]);
  world.load(states[1]);
  assert.deepEqual([xAt(world, 1.5), xAt(world, 2.5)], [-95, -90]);
  world.load(states[0]);
  assert.equal(xAt(world, 1.5), 5);
});

test('a tick outside the history is refused, and so is a move in the past', () => {
  const world = ballThrough([0, 1, 2, 3, 4], 3);
  for (const at of [2.9, 5.1, -1, NaN, Infinity]) refused(() => xAt(world, at), 'invalid-argument', /which is 3 to 5$/);
  refused(() => world.move(1, [1, 0, 0], { at: 5 }), 'invalid-argument', /^at is only for queries/);
  refused(() => xAt(ballThrough([0], 0), 1), 'invalid-argument', /`history`/);
  refused(() => new World({ history: 1e6 }), 'limit-exceeded', /^history/);
  assert.equal(world.raycast([-9, 0, 0], [1, 0, 0], { at: 3, where: () => xAt(world, 5) === 4 }).point.x, 1);
});

test('another mesh with the same triangles is another shape, and moved vertices are an edit', () => {
  const floor = (y) => [-1, y, -1, 0, y, 1, 1, y, -1];
  const world = new World({ history: 4 });
  world.add({ type: 'mesh', vertices: floor(0) });
  world.step();
  const heightAt = (at) => world.raycast([0, 9, 0], DOWN, { at }).point.y;
  world.set(1, { vertices: floor(1) });
  assert.equal(heightAt(1), 1);
  world.set(1, { type: 'geometry', geometry: createGeometry({ type: 'mesh', vertices: floor(2) }) });
  world.step();
  world.set(1, { vertices: floor(3) });
  assert.deepEqual([1, 2].map(heightAt), [0, 3]);
});

test('oldestTick is the earliest that can be asked, in a new world and after a load too', () => {
  const world = new World({ history: 4 });
  const [oldest, states] = [[world.oldestTick], []];
  for (let tick = 1; tick <= 6; tick++) {
    world.step();
    states[tick] = world.save();
    oldest.push(world.oldestTick);
  }
  assert.deepEqual(oldest, [null, 1, 1, 1, 1, 2, 3]);
  world.load(states[4]);
  assert.deepEqual([world.oldestTick, xAt(world, 3)], [3, NaN]);
  refused(() => xAt(world, 2), 'invalid-argument');
  world.load(stateFromBytes(states[4].toBytes()));
  assert.equal(world.oldestTick, null);
});

test('distance refuses a tick, rather than answer for the present', () => {
  const world = ballThrough([0, 10]);
  refused(() => world.distance(1, 1, { at: 1 }), 'invalid-argument');
});
