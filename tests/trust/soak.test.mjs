// A long game, and many short ones. Memory must level off, in the module and in JavaScript.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { box, sphere } from '../support/checks.mjs';
import { freshPackage } from '../support/fresh-package.mjs';
import { collectGarbage } from '../support/garbage.mjs';
import { seeded } from '../support/random.mjs';
import { ONLY_LONG, sized } from './support/length.mjs';

const MEGABYTE = 2 ** 20;
const POPULATION = 1000;
const CHANGES_IN_A_FRAME = 200;
const TETRAHEDRON = [0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1];
const megabytes = (bytes) => (bytes / MEGABYTE).toFixed(1);

async function scriptBytes() {
  collectGarbage();
  await nextTurn();
  collectGarbage();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

function anyCollider(random, geometry) {
  const position = random.vector(-15, 15);
  const shape = random.pick([
    sphere(1, position),
    sphere(0.2, position, { swept: true }),
    box([1, 2, 1], position, { static: true }),
    { type: 'capsule', radius: 0.5, length: 1, position, sensor: true },
    { type: 'convex', points: TETRAHEDRON, position },
    { type: 'geometry', geometry, position, static: true },
  ]);
  return { ...shape, data: { position } };
}

function playFrame({ world, ids, state, geometry }, random) {
  for (let change = 0; change < CHANGES_IN_A_FRAME; change++) {
    const place = Math.floor(random.between(0, POPULATION));
    assert.ok(world.remove(ids[place]));
    ids[place] = world.add(anyCollider(random, geometry));
  }
  world.setTransform(random.pick(ids), random.vector(-15, 15));
  world.contacts(world.step().began);
  world.raycastAll(random.vector(-15, 15), random.vector(-1, 1));
  world.overlap({ type: 'convex', points: TETRAHEDRON, scale: 5 });
  world.nearestMany(random.vector(-15, 15), 10);
  // The garbage collector gets no turn between frames here, so it cannot free a hull's new handle.
  const handle = world.get(random.pick(ids)).geometry;
  if (handle !== geometry) handle?.dispose();
  world.save(state);
  if (random.chance(0.1)) world.load(state);
}

test('a world that adds and removes without end stops growing', async (t) => {
  const { World, createGeometry, bytes } = await freshPackage(t);
  const [random, world, changes] = [seeded(1), new World(), sized(100_000, 10_000_000)];
  const geometry = createGeometry({ type: 'mesh', vertices: TETRAHEDRON, indices: [0, 1, 2, 1, 2, 3] });
  const ids = Array.from({ length: POPULATION }, () => world.add(anyCollider(random, geometry)));
  const game = { world, ids, geometry, state: world.save() };
  let open = 0;
  world.on('begin', () => open++);
  world.on('end', () => open--);
  const fifths = [];
  while (fifths.length < 5) {
    for (let frame = 0; frame < changes / 5 / CHANGES_IN_A_FRAME; frame++) playFrame(game, random);
    fifths.push({ module: bytes(), script: await scriptBytes() });
  }
  t.diagnostic(`${changes} adds and as many removes`);
  for (const side of ['module', 'script']) {
    t.diagnostic(`the ${side}'s MB after each fifth: ${fifths.map((fifth) => megabytes(fifth[side])).join(', ')}`);
    assert.ok(fifths[4][side] - fifths[1][side] < MEGABYTE / 2, `the ${side}'s memory grows`);
  }
  const { pairs } = world.step();
  assert.equal(open, pairs.length / 2, 'every event should have come');
});

/** Leaves a world, a state and a geometry to the garbage collector. */
function playAndDrop({ World, createGeometry }, random) {
  const world = new World();
  const geometry = createGeometry({ type: 'convex', points: TETRAHEDRON });
  for (let i = 0; i < 50; i++) world.add(anyCollider(random, geometry));
  world.on('begin', (a) => world.data(a));
  world.step();
  world.raycast([0, 0, 0], [1, 0, 0]);
  world.save();
}

/** Returns the module's memory after each fifth. `pause` comes after every ten worlds. */
async function dropWorlds(t, worlds, pause) {
  const [sweepcast, random, fifths] = [await freshPackage(t), seeded(2), []];
  for (let world = 1; world <= worlds; world++) {
    playAndDrop(sweepcast, random);
    if (world % 10 === 0) await pause(world);
    if (world % (worlds / 5) === 0) fifths.push(sweepcast.bytes());
  }
  t.diagnostic(`${worlds} worlds; the module's MB after each fifth: ${fifths.map(megabytes).join(', ')}`);
  return fifths;
}

test('a garbage collection frees the worlds that were dropped without dispose', async (t) => {
  const fifths = await dropWorlds(t, 10_000, (world) => world % 200 === 0 && scriptBytes());
  assert.ok(fifths[4] - fifths[0] < MEGABYTE);
});

test('dropped worlds bring on those collections by themselves', ONLY_LONG, async (t) => {
  const fifths = await dropWorlds(t, 400_000, () => nextTurn());
  assert.ok(fifths[4] < 1.4 * fifths[1]);
});
