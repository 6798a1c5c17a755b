// save and load. The model test mixes them with every other call, and tests/browser/determinism plays a whole game.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { createGeometry, World } from 'sweepcast';
import { box, near, pairNames, refused, sphere } from '../support/checks.mjs';
import { freshPackage } from '../support/fresh-package.mjs';
import { collectGarbage } from '../support/garbage.mjs';
import { CUBE } from '../support/meshes.mjs';
import { seeded } from '../support/random.mjs';

function touchingPair(options) {
  const world = new World(options);
  for (const data of ['a', 'b']) world.add(sphere(1, [0, 0, 0], { data }));
  world.step();
  return world;
}

test('a load brings back pairs, ids and data, keeps the listeners and fires none', () => {
  const [world, events] = [touchingPair(), []];
  for (const event of ['begin', 'end']) world.on(event, (a, b) => events.push([event, world.data(a), world.data(b)]));
  const state = world.save();
  assert.equal(state.kind, 'state');
  for (let round = 0; round < 3; round++) {
    world.set(1, { data: 'changed' });
    world.remove(2);
    assert.equal(world.add(sphere(1, [9, 0, 0], { data: 'later' })), 3);
    world.step();
    assert.deepEqual(events.splice(0), [['end', 'changed', 'b']]);
    world.load(state);
    assert.deepEqual([1, 2, 3].map(world.data, world), ['a', 'b', undefined]);
    assert.deepEqual([pairNames(world.step().pairs), events], [['1-2'], []]);
  }
});

test('a pair that was owed its end at the save gets it after each load, with its data', () => {
  const world = touchingPair();
  world.remove(2);
  const state = world.save();
  for (const side of [world, world, new World()]) {
    side.load(state);
    assert.deepEqual([pairNames(side.step().ended), side.data(2)], [['1-2'], 'b']);
    side.step();
    assert.equal(side.data(2), undefined);
  }
});

test('the clock and its rate are loaded, and maxPairs stays', () => {
  const [world, other] = [touchingPair({ tickRate: 10 }), new World({ maxPairs: 0 })];
  assert.equal(world.update(0.06), null);
  other.load(world.save());
  assert.deepEqual([other.tickRate, other.update(0.03)], [10, null]);
  refused(() => other.update(0.01), 'limit-exceeded', /maxPairs/);
});

test("a bullet's line, its impacts and a character's ground are saved", () => {
  const [world, other] = [new World(), new World()];
  const [lift, hero] = [world.add(box([4, 1, 4])), world.add(sphere(0.5, [0, 2, 0]))];
  const bullet = world.add(sphere(0.1, [-9, 0, 0], { swept: true }));
  world.move(hero, [0, -5, 0]);
  world.setTransform(bullet, [9, 0, 0]);
  world.setTransform(lift, [0, 0, 1]);
  other.load(world.save());
  near(other.move(hero, [0, -0.1, 0]).position, [0, 1.01, 1]);
  assert.deepEqual(pairNames(other.step().began), [`${lift}-${bullet}`]);
  world.load(other.save());
  near(world.impact(lift, bullet).time, 6.9 / 18);
});

test('a state shares data and geometry, and outlives both its world and the handle', () => {
  const [world, other, data, geometry] = [new World(), new World(), {}, createGeometry(CUBE)];
  const id = world.add({ type: 'geometry', geometry, data });
  const [state, hit] = [world.save(), world.raycast([0, 9, 0], [0, -1, 0])];
  other.load(state);
  assert.ok(other.get(id).geometry === geometry && other.data(id) === data);
  for (const holder of [world, geometry]) holder.dispose();
  other.clear();
  other.load(state);
  state.dispose();
  assert.deepEqual(other.raycast([0, 9, 0], [0, -1, 0]), hit);
});

test('a reused state is overwritten, whichever world made it', () => {
  const [world, state] = [new World(), touchingPair().save()];
  assert.equal(world.save(state), state);
  const other = touchingPair();
  other.load(state);
  assert.deepEqual([other.size, other.data(1), other.step().ended.length, other.add(sphere(1))], [0, undefined, 0, 1]);
});

test('what is no state, a disposed state or world, and a call from a listener are refused', () => {
  const world = touchingPair();
  const [state, gone] = [world.save(), world.save()];
  for (let i = 0; i < 2; i++) gone.dispose();
  for (const call of [(value) => world.save(value), (value) => world.load(value)]) {
    for (const wrong of [null, 1, 'state', { kind: 'state' }, structuredClone(state), new Proxy(state, {}), world])
      refused(() => call(wrong), 'invalid-argument', /a state from world.save/);
    refused(() => call(gone), 'invalid-state', /state has been disposed/);
    const stop = world.on('begin', () => call(state));
    world.add(sphere(1));
    refused(() => world.step(), 'invalid-state', /from a listener/);
    stop();
  }
  refused(() => world.load(), 'invalid-argument');
  assert.equal(world.size, 4);
  world.dispose();
  refused(() => world.save(state), 'invalid-state', /world has been disposed/);
  refused(() => world.load(state), 'invalid-state', /world has been disposed/);
});

test('a world that jumps between states of every size answers as a new one does', () => {
  const [random, world, states] = [seeded(8), new World(), []];
  const ask = (side, point) => [side.step(), side.nearestMany(point, 5), side.raycastAll(point, [1, 0.1, 0])];
  for (let round = 0; round < 150; round++) {
    for (let i = random.pick([0, 1, 5, 300]); i > 0; i--)
      world.add(box([1, 2, 1], random.vector(-15, 15), { static: random.chance(0.5) }));
    const share = random.pick([0, 0.01, 0.4]);
    for (const id of world.ids()) if (random.chance(share)) world.remove(id);
    for (const id of world.ids()) if (random.chance(share)) world.setTransform(id, random.vector(-15, 15));
    for (let i = random.pick([0, 1, 6]); i > 0; i--) ask(world, [0, 0, 0]);
    states.push(world.save());
    const [state, fresh, point] = [random.pick(states.slice(-6)), new World(), random.vector(-15, 15)];
    for (const side of [world, fresh]) side.load(state);
    assert.deepEqual(ask(world, point), ask(fresh, point));
  }
});

test('a save into a state, and a load into a world, that are large enough take no new memory', async (t) => {
  const { World, bytes } = await freshPackage(t);
  const world = new World();
  for (let i = 0; i < 20_000; i++) world.add(sphere(1, [3 * i, 0, 0]));
  const [state, before] = [world.save(), bytes()];
  world.load(world.save(state));
  assert.equal(bytes(), before);
});

const HABITS = {
  reused: (world, last) => world.save(last),
  disposed: (world, last) => {
    last.dispose();
    return world.save();
  },
  dropped: (world) => world.save(),
};

for (const [habit, save] of Object.entries(HABITS)) {
  test(`memory levels off when states are ${habit}`, async (t) => {
    const { World, bytes } = await freshPackage(t);
    const [world, sizes] = [new World(), []];
    for (let i = 0; i < 1000; i++) world.add({ type: 'capsule', radius: 1, length: 1, position: [i, 0, 0] });
    for (let round = 0, state = world.save(); round < 20; round++) {
      for (let i = 0; i < 10; i++) state = save(world, state);
      collectGarbage();
      await setTimeout(5);
      sizes.push(bytes());
    }
    assert.ok(sizes.at(-1) <= 1.5 * sizes[3], `${sizes}`);
  });
}
