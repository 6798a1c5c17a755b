// Uses the module's memory up in every way. A call then works or is refused, and nothing is lost.

import './support/memory-cap.mjs';
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createGeometry, SweepcastError, World } from 'sweepcast';
import { IDENTITY, orthographic } from '../support/cameras.mjs';
import { box, pairNames, refused, sphere } from '../support/checks.mjs';
import { seeded } from '../support/random.mjs';
import { plain } from './support/arguments.mjs';
import { everyCall, sampleWorld } from './support/every-call.mjs';
import { HOARDS, spot } from './support/hoards.mjs';
import { sized } from './support/length.mjs';

const CALLS = everyCall();
const REFUSED = Symbol('refused');
const EVERYTHING = box([1e5, 1e5, 1e5]);
const WIDE_CAMERA = { ...orthographic(), view: IDENTITY.map((value, i) => (i < 15 ? value / 1e4 : 1)) };

function unlessRefused(call) {
  try {
    return call();
  } catch (error) {
    if (error instanceof SweepcastError && error.code === 'limit-exceeded') return REFUSED;
    throw error;
  }
}

/** Returns how many calls were taken. What they made joins `kept`. */
function hoardUntilRefused(hoard, world, kept, first = 0, most = Number.POSITIVE_INFINITY) {
  for (let count = 0; count < most; count++) {
    const made = unlessRefused(() => hoard(world, first + count));
    if (made === REFUSED) return count;
    if (made) kept.push(made);
  }
  return most;
}

function moveAll(world, random) {
  const ids = world.ids();
  const spacing = random.pick([1.5, 3]);
  const positions = new Float32Array(3 * ids.length);
  for (let n = 0; n < ids.length; n++) positions.set(spot(n, spacing), 3 * n);
  world.setTransforms(ids, positions);
}

function shearAll(world) {
  const ids = world.ids();
  const matrices = new Float32Array(16 * ids.length);
  for (let n = 0; n < ids.length; n++) matrices.set([1, 0, 0, 0, 0.5, 1, 0, 0, 0, 0, 1, 0, ...spot(n), 1], 16 * n);
  world.setMatrices(ids, matrices);
}

/** The calls whose work grows with the world. */
const LARGE_CALLS = [
  (world) => world.step(),
  (world) => world.contacts(world.step().pairs),
  (world) => assert.ok(world.overlap(EVERYTHING).length === world.size),
  (world) => world.pickRect(0, 0, 200, 200, WIDE_CAMERA),
  (world) => world.nearestMany([0, 0, 0], 200_000),
  (world) => world.raycastAll([0, 1000, 1000], [1, 0, 0], { exclude: world.ids() }),
  (world) => world.raycastMany(new Float32Array(6 * 1000).fill(1)),
  (world) => world.shapecast(box([1, 9, 9], [0, 1000, 1000]), [1, 0, 0]),
  (world) => world.debugLines(),
  (world) => world.save().dispose(),
  moveAll,
  shearAll,
];

for (const [name, hoard] of Object.entries(HOARDS)) {
  test(`memory that is full of ${name}`, (t) => {
    const [world, bystander, samples] = [new World(), sampleWorld(), CALLS.map(sampleWorld)];
    const kept = [world, bystander, ...samples];
    t.after(() => kept.map((thing) => thing.dispose()));
    const count = hoardUntilRefused(hoard, world, kept);
    t.diagnostic(`${count} fit`);
    assert.ok(count > 100);

    assert.deepEqual(pairNames(bystander.step().pairs), ['1-2'], 'a small world still steps');
    assert.equal(bystander.raycast([0, 0, 0], [0, 0, -1]).id, 1);
    const size = world.size;
    for (const call of LARGE_CALLS) unlessRefused(() => call(world, seeded(count)));
    for (const [i, call] of CALLS.entries()) {
      const made = unlessRefused(() => call.make(samples[i], plain(call.args)));
      if (made?.dispose && call.name !== 'world.save') kept.push(made);
    }
    assert.equal(world.size, size);
    assert.equal(world.has(size), size > 0);

    for (const thing of kept.splice(1)) thing.dispose();
    world.clear();
    assert.ok(hoardUntilRefused(hoard, world, kept, 0, 100) === 100, 'what is freed is used again');
  });
}

test('a step that finds no memory for its pairs loses no event', () => {
  const world = new World({ maxPairs: 2 ** 32 - 1 });
  const [a, b] = [world.add(sphere(1, [9, 9, 9])), world.add(sphere(1, [9, 9, 9]))];
  world.step();
  const pile = Array.from({ length: 10_000 }, () => world.add(sphere(1)));
  world.remove(b);
  assert.equal(
    unlessRefused(() => world.step()),
    REFUSED,
  );
  for (const id of pile.slice(2)) world.remove(id);
  const { began, ended } = world.step();
  assert.deepEqual([[...began], [...ended]], [pile.slice(0, 2), [a, b]]);
  world.dispose();
});

test('a refused world, geometry or save takes no memory, however often it is tried', (t) => {
  const [world, bystander, kept] = [new World(), sampleWorld(), []];
  t.after(() => [world, bystander, ...kept].map((thing) => thing.dispose()));
  for (let round = 0; round < 60_000; round++) refused(() => new World({ tickRate: -1 }), 'invalid-argument');
  assert.equal(hoardUntilRefused(HOARDS['static colliders'], world, kept, 0, 20_000), 20_000);
  for (const hoard of [HOARDS.geometries, HOARDS.worlds]) hoardUntilRefused(hoard, world, kept);
  for (let round = 0; round < 100_000; round++) {
    refused(() => createGeometry(sphere(-1)), 'invalid-argument');
    if (round % 10 === 0) refused(() => world.save(), 'limit-exceeded');
  }
  assert.deepEqual(pairNames(bystander.step().pairs), ['1-2']);
});

test('get is refused when there is no memory for the geometry that it gives', (t) => {
  const [world, kept] = [new World(), []];
  t.after(() => [world, ...kept].map((thing) => thing.dispose()));
  const count = hoardUntilRefused(HOARDS['small hulls'], world, kept, 0, 5000);
  for (const hoard of [HOARDS.geometries, HOARDS.worlds]) hoardUntilRefused(hoard, world, kept);
  // A handle is so small that it fits in the gaps which those leave.
  hoardUntilRefused(() => createGeometry(sphere(1)), world, kept);
  assert.ok(hoardUntilRefused((_, n) => world.get(n + 1).geometry, world, kept, 0, count) < count);
  assert.equal(world.getPosition(1).x, spot(0)[0]);
});

test('a rollback that reuses its state goes on when nothing new fits', (t) => {
  const [world, kept] = [sampleWorld(), []];
  const state = world.save();
  t.after(() => [world, state, ...kept].map((thing) => thing.dispose()));
  for (const hoard of [HOARDS.geometries, HOARDS.worlds]) hoardUntilRefused(hoard, world, kept);
  world.save(state);
  world.remove(1);
  world.load(state);
  assert.deepEqual(pairNames(world.step().pairs), ['1-2']);
});

test('no sequence of large calls traps, when memory is nearly full', (t) => {
  const ROUNDS = sized(2, 40);
  let refusals = 0;
  for (let seed = 1; seed <= ROUNDS; seed++) {
    const [random, kept] = [seeded(seed), []];
    const worlds = [new World(), new World()];
    const state = worlds[0].save();
    const moves = [
      ...LARGE_CALLS,
      (world) => world.save(state),
      (world) => world.load(state),
      (world) => world.ids().forEach((id, n) => void (n % 3 === 0 && world.remove(id))),
      ...[300, 30_000, 30_000, 100_000].map((most) => (world) => {
        hoardUntilRefused(random.pick(Object.values(HOARDS)), world, kept, world.size, most);
      }),
    ];
    for (let move = 0; move < 40; move++) {
      if (unlessRefused(() => random.pick(moves)(random.pick(worlds), random)) === REFUSED) refusals++;
    }
    for (const thing of [state, ...worlds, ...kept]) thing.dispose();
  }
  t.diagnostic(`${refusals} of ${40 * ROUNDS} calls were refused`);
  assert.ok(refusals > 0);
});
