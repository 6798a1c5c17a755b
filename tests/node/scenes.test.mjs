// The benchmark's scenes, and worlds that are known to break a sweep.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { World } from 'sweepcast';
import { scene } from '../../bench/scenes.mjs';
import { populate } from '../../bench/sweepcast.mjs';
import { box, pairNames, refused, sphere } from '../support/checks.mjs';
import { solidOf, wrongPairs } from '../support/geometry.mjs';
import { seeded } from '../support/random.mjs';

/** What the peers find after 21 frames. */
const PAIR_COUNTS = [
  ['swarm', 10_000, 3110],
  ['pile', 10_000, 29_773],
  ['mixed', 10_000, 1523],
  ['islands', 10_000, 2987],
  ['triggers', 10_000, 9543],
  ['corridors', 10_000, 2775],
  ['field', 10_000, 560],
  ['swarm', 100_000, 30_909],
];

for (const [name, count, expected] of PAIR_COUNTS) {
  test(`${name} of ${count} has ${expected} pairs, within 0.5%`, (t) => {
    const moving = scene(name, count);
    const world = new World();
    const ids = populate(world, moving);
    let pairs = 0;
    for (let frame = 0; frame < 21; frame++) {
      moving.advance();
      world.setTransforms(ids, moving.positions, moving.rotations);
      const { began, ended } = world.step();
      pairs += (began.length - ended.length) / 2;
    }
    t.diagnostic(`${pairs} pairs`);
    assert.ok(Math.abs(pairs - expected) <= 0.005 * expected, `${pairs} pairs`);
    world.dispose();
  });
}

const UNIT = [1, 1, 1];
const turned = (random, size, position) => box(size, position, { rotation: random.rotation() });
const crowd = (random, i) =>
  i % 2 ? turned(random, UNIT, random.vector(-18, 18)) : sphere(0.5, random.vector(-18, 18));
const lattice = (pitch) => (_, i) =>
  box(
    UNIT,
    [i % 12, Math.floor(i / 12) % 12, Math.floor(i / 144) % 12].map((cell) => cell * pitch),
  );

/** How many colliders, how to make each, and the most exact tests that each collider and pair may cost. */
const BREAKAGES = {
  'large triggers among bullets': [
    10_500,
    (random, i) =>
      i < 500 ? turned(random, [30, 30, 30], random.vector(-150, 150)) : sphere(0.05, random.vector(-150, 150)),
    4,
  ],
  'a 2D game at z = 0': [5000, (random) => box(UNIT, random.vector(-60, 60).with(2, 0)), 2],
  'a lattice with a round pitch': [3456, lattice(128), 2],
  'a lattice with the pitch of a cell': [3456, lattice(3.71), 2],
  'an L of tiles': [4000, (_, i) => box(UNIT, i % 2 ? [i >> 3, 0, (i >> 1) % 4] : [(i >> 1) % 4, 0, i >> 3]), 2],
  'two corridors': [
    5000,
    (random, i) => turned(random, UNIT, random.vector(-2, 2).with(2 * (i % 2), random.between(-800, 800))),
    2,
  ],
  'long turned beams': [700, (random) => turned(random, [60, 0.2, 0.2], random.vector(-25, 25)), 400],
  'coordinates of 2³¹ cells and more': [
    4000,
    (random, i) =>
      i % 100 < 2 ? sphere(0.01, [0, 1e9, -1e9].with(0, i >> 1)) : sphere(0.01, random.vector(-0.3, 0.3)),
    2,
  ],
  'one stray at 1e8': [5000, (random, i) => (i === 0 ? sphere(1, [1e8, 1e8, 1e8]) : crowd(random, i)), 2],
  'boxes that span the whole grid': [
    5000,
    (random, i) => (i % 250 === 0 ? box(UNIT.with(i % 3, 1e4), random.vector(-18, 18)) : crowd(random, i)),
    2,
  ],
};

for (const [name, [count, make, mostTests]] of Object.entries(BREAKAGES)) {
  test(`${name}: the pairs of brute force, at a fair cost`, () => {
    const random = seeded(5);
    const colliders = Array.from({ length: count }, (_, i) => make(random, i));
    const world = new World();
    for (const collider of colliders) world.add(collider);
    const { pairs } = world.step();
    assert.ok(pairs.length > 0);
    assert.deepEqual(wrongPairs(pairs, colliders.map(solidOf), 1e-3), []);
    assert.ok(world.stats.candidates <= mostTests * (count + pairs.length / 2), `${world.stats.candidates} tests`);
    world.dispose();
  });
}

test('5,000 long beams make millions of candidates, and store none of them', () => {
  const random = seeded(6);
  const world = new World();
  for (let i = 0; i < 5000; i++) world.add(turned(random, [60, 0.05, 0.05], random.vector(-30, 30)));
  const before = process.memoryUsage().rss;
  world.step();
  assert.ok(world.stats.candidates > 3e6, `${world.stats.candidates} tests`);
  assert.ok(process.memoryUsage().rss - before < 16e6);
  world.dispose();
});

test('a pool parked at one point is refused with advice, and the world works on', () => {
  const world = new World();
  const [a, b] = [world.add(sphere(1, [50, 0, 0])), world.add(sphere(1, [51, 0, 0]))];
  const last = world.step();
  const pool = Array.from({ length: 5000 }, () => world.add(sphere(0.1)));
  refused(() => world.update(0.07), 'limit-exceeded', /maxPairs \(8388608\).*enabled: false/);
  assert.deepEqual([...last.pairs], [a, b]);

  for (const id of pool) world.set(id, { enabled: false });
  assert.equal(world.update(0.04), null, 'the refused update left the clock alone');
  assert.deepEqual(world.step(), { pairs: Uint32Array.of(a, b), began: Uint32Array.of(), ended: Uint32Array.of() });

  for (const id of pool) world.set(id, { enabled: true, layers: 2, mask: 1 });
  assert.deepEqual([...world.step().pairs], [a, b], 'filtered pairs do not count');
  world.dispose();
});

test('maxPairs is exact, though the sweep meets some pairs twice', () => {
  const random = seeded(7);
  const colliders = Array.from({ length: 400 }, (_, i) => box(i % 20 ? UNIT : [60, 60, 60], random.vector(-60, 60)));
  const stepWith = (maxPairs) => {
    const world = new World({ maxPairs });
    for (const collider of colliders) world.add(collider);
    return [world.step().pairs.length / 2, world.stats.candidates];
  };
  const [pairs, candidates] = stepWith(1e6);
  assert.ok(candidates > 1.05 * pairs, 'this world is meant to have repeats');
  assert.equal(stepWith(pairs)[0], pairs);
  refused(() => stepWith(pairs - 1), 'limit-exceeded');
});

test('a radius that is finite only in float64 is refused', () => {
  const world = new World();
  world.add(sphere(1));
  refused(() => world.add(sphere(1e39)), 'invalid-argument', /^radius /);
  world.add(sphere(1e9, [0, 0, 0], { scale: 1e9 }));
  assert.deepEqual(pairNames(world.step().pairs), ['1-2']);
});

test('tiles of pitch 0.3 all touch their neighbours, and a box slides over them without a flicker', () => {
  for (const isStatic of [false, true]) {
    for (const start of [0, 1000]) {
      const world = new World();
      const side = 60;
      for (let i = 0; i < side * side; i++) {
        world.add(
          box([0.3, 0.3, 0.3], [start + 0.3 * (i % side), 0.15, 0.3 * Math.floor(i / side)], { static: isStatic }),
        );
      }
      assert.equal(world.step().pairs.length / 2, isStatic ? 0 : 2 * side * (side - 1) + 2 * (side - 1) ** 2);
      const slider = world.add(box([0.7, 0.7, 0.7]));
      for (let frame = 0; frame < 50; frame++) {
        world.setTransform(slider, [start + 1 + 0.17 * frame, 0.3 + 0.35, 5], [0, Math.sin(frame), 0, Math.cos(frame)]);
        assert.ok(world.step().pairs.filter((id) => id === slider).length >= 9, `frame ${frame}`);
      }
      world.dispose();
    }
  }
});
