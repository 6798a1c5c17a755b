// Swept colliders that rotate.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { worldOf } from '../support/cases.mjs';
import { box, near, pairNames, sphere } from '../support/checks.mjs';
import { turned } from '../support/walking.mjs';

const yaw = (degrees) => turned([0, 1, 0], degrees);
const at = (degrees, radius) => [
  radius * Math.cos((degrees * Math.PI) / 180),
  0,
  -radius * Math.sin((degrees * Math.PI) / 180),
];
const BLADE = { type: 'box', size: [1, 0.02, 0], offset: [0.6, 0, 0], swept: true };

/** The blade is collider 1, and swings about the origin. */
function swing(blade, from, to, ...others) {
  const world = worldOf({ ...blade, rotation: yaw(from) }, ...others);
  world.step();
  world.setTransform(1, [0, 0, 0], yaw(to));
  return { world, hit: pairNames(world.step().began) };
}

test('a blade hits what it turns through, when it gets there, and nothing beside its arc', () => {
  const { world, hit } = swing(
    BLADE,
    -60,
    60,
    ...[at(0, 1), at(70, 1), at(0, 1.21), at(180, 1)].map((place) => sphere(0.1, place)),
  );
  assert.deepEqual(hit, ['1-2']);
  const { time, point, normal } = world.impact(1, 2);
  const early = (Math.asin(0.1) * 180) / Math.PI;
  near(time, (60 - early) / 120, 1e-5);
  near(point, at(-early, Math.sqrt(0.99)), 1e-4);
  near(normal, at(90 - early, 1), 1e-4);
});

test('it turns by the shortest arc, whichever sign the quaternion has', () => {
  const targets = [0, 180].map((degrees) => sphere(0.1, at(degrees, 1)));
  assert.deepEqual(
    [swing(BLADE, -100, 100, ...targets).hit, swing(BLADE, -80, 440, ...targets).hit],
    [['1-3'], ['1-2']],
  );
});

test('it hits a thin sheet, a plane and a ray, and a sphere on an arm does too', () => {
  const sheet = { type: 'mesh', vertices: [1, -1, 0, 1, 1, 0, 2, 0, 0] };
  const targets = [
    sheet,
    { type: 'plane', normal: [1, 0, 0], distance: 1.05 },
    { type: 'ray', origin: [1, -5, 0], direction: [0, 1, 0] },
  ];
  for (const blade of [BLADE, { type: 'sphere', radius: 0.1, offset: [1, 0, 0], swept: true }]) {
    assert.deepEqual(
      targets.map((target) => swing(blade, -50, 50, target).hit),
      [['1-2'], ['1-2'], ['1-2']],
    );
  }
});

test('two blades meet only if they are in one place at one time', () => {
  const meet = (from, to) => {
    const world = worldOf({ ...BLADE, rotation: yaw(-40) }, { ...BLADE, position: [2, 0, 0], rotation: yaw(from) });
    world.step();
    world.setTransform(1, [0, 0, 0], yaw(40));
    world.setTransform(2, [2, 0, 0], yaw(to));
    return world.step().pairs.length > 0;
  };
  assert.deepEqual([meet(220, 140), meet(190, 30)], [true, false]);
});

test('after a restart of its line, it begins at its new rotation', () => {
  const restarts = [
    (world) => world.teleport(1, [0, 0, 0]),
    (world) => world.move(1, [0, 0, 0]),
    (world) => [false, true].map((enabled) => world.set(1, { enabled })),
    (world) => [false, true].map((swept) => world.set(1, { swept })),
  ];
  for (const restart of restarts) {
    const world = worldOf({ ...BLADE, rotation: yaw(-60) }, sphere(0.1, at(0, 1)));
    const pairsAt = (degrees) => {
      world.setTransform(1, [0, 0, 0], yaw(degrees));
      return world.step().pairs.length / 2;
    };
    const afterAdding = pairsAt(60);
    restart(world);
    assert.deepEqual([afterAdding, pairsAt(-60), pairsAt(60)], [0, 0, 1]);
  }
});

test('a door that swings just above the floor, a spinning wheel and an `aabb` hit nothing', () => {
  const floor = box([9, 1, 9], [0, -0.511, 0]);
  const wheel = { type: 'cylinder', radius: 1, height: 0.02, swept: true };
  const aabb = { type: 'aabb', min: [0, 0, 0], max: [1, 1, 0.1], swept: true };
  assert.deepEqual(
    [
      swing(BLADE, 0, 170, floor),
      swing(wheel, 0, 170, box([1, 1, 9], [1.501, 0, 0])),
      swing(aabb, -90, 80, sphere(0.1, at(45, 0.8))),
    ].map(({ hit }) => hit),
    [[], [], []],
  );
});
