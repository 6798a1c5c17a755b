// What `move` reports, what blocks it, what carries it, and what it refuses.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Vector3 } from 'three';
import { varied, worldOf } from '../support/cases.mjs';
import { box, near, pairNames, refused, sphere, xyz } from '../support/checks.mjs';
import { CUBE } from '../support/meshes.mjs';
import { BODIES, everyWay, FLOOR, SKIN, setOut, slab, turned } from '../support/walking.mjs';

const FALL = [0, -0.01, 0];
const PLATFORM = { size: [6, 1, 6], position: [0, -0.5, 0] };
const onFloor = (...blocks) => setOut([FLOOR, ...blocks], BODIES.capsule, [0, SKIN, 0]);

test('it reports where it is, its ground and what it hit, and has no pair with them', () => {
  const { world, id, move } = setOut([FLOOR, slab(2, 3, 5)], BODIES.capsule, [0, 1 + SKIN, 0], 'triangles');
  const { position, grounded, ground, hits } = move([3, -3, 0]);
  near(position, [1.69, SKIN, 0]);
  assert.deepEqual(world.getPosition(id), position);
  assert.deepEqual(
    [grounded, ground.id, typeof ground.triangle, hits.map((hit) => hit.id)],
    [true, 1, 'number', [1, 2]],
  );
  near([ground.distance, ...xyz(ground.point), ...xyz(ground.normal)], [SKIN, 1.69, 0, 0, 0, 1, 0]);
  near(
    [hits[0].distance, hits[1].distance, hits[1].point.x, ...xyz(hits[1].normal)],
    [Math.SQRT2, Math.SQRT2 + 0.69, 2, -1, 0, 0],
  );
  assert.equal(world.step().pairs.length, 0);
  const inTheAir = { grounded: false, ground: null, hits: [], carried: { x: 0, y: 0, z: 0 }, crushed: false };
  assert.deepEqual(move([-1, 2, 0]), { position: world.getPosition(id), ...inTheAir });
});

test('`out` is filled in place', () => {
  const { world, id } = onFloor();
  const out = world.move(id, FALL, undefined, { position: new Vector3() });
  const parts = () => [out.position, out.ground, out.ground.point, out.hits, out.hits[0], out.hits[0].normal];
  const before = parts();
  assert.equal(world.move(id, [1, -0.01, 0], {}, out), out);
  assert.ok(parts().every((part, i) => part === before[i]));
  near([out.position.x, out.ground.point.x], [1, 1]);
  world.move(id, [0, 1, 0], {}, out);
  assert.deepEqual([out.grounded, out.ground, out.hits], [false, null, []]);
});

test('it walks with any axis up, at any scale', () => {
  varied((at, scale, turn) => {
    const blocks = [FLOOR, slab(1, 9, 0.2), slab(3, 9, 0.5)].map(({ size, position }) => box(at(size), at(position)));
    const world = worldOf(...blocks, sphere(0.3 * scale, at([0, 0.5, 0])));
    const options = { up: turn([0, 7, 0]), stepHeight: 0.25 * scale, skin: SKIN * scale };
    const moves = Array.from({ length: 40 }, () => world.move(4, at([0.1, -0.1, 0]), options));
    near(moves.at(-1).position, at([2.69, 0.51, 0]), 1e-3 * scale);
    assert.ok(moves.slice(2).every(({ grounded }) => grounded));
  });
});

test('it walks on a half-space, a plane and a huge box, also far from the origin, and never pairs with them', () => {
  const floors = ['halfspace', 'plane'].map((type) => ({ type, normal: [0, 1, 0], distance: 0 }));
  for (const floor of [...floors, box([1e6, 2, 1e6], [0, -1, 0])]) {
    for (const [x, skin] of [
      [0, SKIN],
      [0, 0],
      [1e5, SKIN],
      [1e5, 0],
    ]) {
      const world = worldOf(floor, { ...BODIES.capsule, position: [x, 0, 0] });
      const moves = Array.from({ length: 20 }, () => world.move(2, [0.125, -0.1, 0], { skin }));
      near(moves.at(-1).position, [x + 2.5, skin, 0]);
      assert.ok(moves.every(({ grounded }) => grounded) && world.step().pairs.length === 0);
    }
  }
});

test('it is blocked by what it could pair with and the filter admits, and never by a sensor', () => {
  const passes = (wall, walker, options) => {
    const world = worldOf(box([1, 9, 9], [2, 0, 0], wall), sphere(0.5, [0, 0, 0], walker));
    return world.move(2, [4, 0, 0], options).position.x === 4;
  };
  const blocked = [
    [],
    [{ static: true }],
    [{}, { sensor: true }],
    [{}, { static: true }],
    [{ swept: true }],
    [{ layers: 6 }, {}, { mask: 2 }],
  ];
  const free = [
    ...[[{ sensor: true }], [{ sensor: true }, {}, { sensors: true }], [{ enabled: false }], [{}, { enabled: false }]],
    ...[[{ mask: 2 }], [{}, { mask: 2 }], [{ owner: 3 }, { owner: 3 }], [{ static: true }, { static: true }]],
    ...[
      [{}, {}, { mask: 2 }],
      [{}, {}, { exclude: 1 }],
      [{ owner: 3 }, {}, { excludeOwner: 3 }],
    ],
  ];
  assert.deepEqual(
    [blocked, free].map((cases) => cases.map((one) => passes(...one))),
    [blocked.map(() => false), free.map(() => true)],
  );
});

test('it pairs with a sensor that it walks into', () => {
  const { world, move } = onFloor();
  world.add(sphere(0.5, [3, 1, 0], { sensor: true }));
  move([3, 0, 0]);
  assert.deepEqual(pairNames(world.step().began), ['2-3']);
});

test('it rides a platform that moves and turns, however fast', () => {
  everyWay((start) => {
    for (const speed of [0.02, 3]) {
      const { world, move } = start([PLATFORM], [2, SKIN, 0]);
      move(FALL);
      for (let frame = 1; frame <= 60; frame++) {
        const centre = new Vector3(frame, 5 * Math.sin(frame / 5), -frame).multiplyScalar(speed);
        const rotation = turned([0, 1, 0], 7 * frame);
        world.setTransform(1, centre, rotation);
        const { position, grounded } = move(FALL);
        near(position, new Vector3(2, 0.5 + SKIN, 0).applyQuaternion(rotation).add(centre), 1e-3);
        assert.ok(grounded);
      }
    }
  });
});

test('it walks over the seam of a platform that is two colliders', () => {
  everyWay((start) => {
    for (const speed of [0.1, 0.005]) {
      const { world, move } = start([slab(-8, 0, 0), slab(0, 8, 0)], [-1, SKIN, 0]);
      move(FALL);
      for (let frame = 1; frame <= 40; frame++) {
        for (const [id, x] of [
          [1, -4],
          [2, 4],
        ])
          world.setTransform(id, [x + speed * frame, (speed * frame) / 5 - 0.5, 0]);
        near(move([0.05, -0.01, 0]).position, [(speed + 0.05) * frame - 1, SKIN + (speed * frame) / 5, 0], 1e-4);
      }
    }
  });
});

test('riders keep their places in a fast cabin, and a static wall outside still stops them', () => {
  for (const options of [{}, { static: true, owner: 1 }]) {
    for (const speed of [0.2, 3]) {
      const cabin = [box([6, 1, 6], [0, -0.5, 0], options), box([0.1, 3, 6], [-0.4, 1, 0], options)];
      const seats = [0, 0.7, 1.4];
      const world = worldOf(...cabin, ...seats.map((x) => ({ ...BODIES.capsule, position: [x, SKIN, 0] })));
      const ride = (x) => {
        for (const [i, { position }] of cabin.entries()) world.setTransform(i + 1, position.with(0, position[0] + x));
        return [3, 4, 5].map((id) => world.move(id, FALL).position.x);
      };
      for (let frame = 0; frame <= 10; frame++)
        near(
          ride(speed * frame),
          seats.map((x) => x + speed * frame),
          1e-4,
        );
      world.add(box([0.1, 9, 9], [10 * speed + 2, 0, 0], { static: true }));
      assert.ok(ride(10 * speed + 3).every((x) => x < 10 * speed + 2));
    }
  }
});

test('it stays on a platform that tips, until that is too steep', () => {
  const { world, move } = setOut([PLATFORM], BODIES.capsule, [1, SKIN, 0]);
  const isGroundedAt = (degrees) => {
    world.setTransform(1, PLATFORM.position, turned([0, 0, 1], degrees));
    return move(FALL).grounded;
  };
  const grounded = Array.from({ length: 50 }, (_, degrees) => isGroundedAt(degrees));
  assert.equal(grounded.indexOf(false), 46);
});

test('it is not carried after a jump or a teleport, when told not to be, or by what is gone', () => {
  const carriedAfter = (act, options) => {
    const stage = setOut([PLATFORM], BODIES.capsule, [0, SKIN, 0]);
    stage.move(FALL);
    stage.world.setTransform(1, [1, -0.5, 0]);
    act(stage);
    return stage.move([0, 0, 0], options).position.x;
  };
  near(
    [carriedAfter(() => {}), carriedAfter(({ world, id }) => world.setTransform(id, [0, SKIN, 0], [0, 1, 0, 1]))],
    [1, 1],
  );
  const acts = [
    ({ world, id }) => world.teleport(id, [0, SKIN, 0]),
    ({ world }) => world.remove(1),
    ({ world }) => world.set(1, { enabled: false }),
    ({ world, id }) => [false, true].map((enabled) => world.set(id, { enabled })),
    ({ world, move }) => [move([-1, 0.5, 0]), world.setTransform(1, [2, -0.5, 0])],
  ];
  near([...acts.map((act) => carriedAfter(act)), carriedAfter(() => {}, { carry: false })], [0, 0, 0, 0, 0, 0]);
});

test('a wall scrapes it off a platform, and a crusher cannot press it through a wall', () => {
  everyWay((start) => {
    const sheet = { type: 'mesh', vertices: [1, -9, -9, 1, 9, 0, 1, -9, 9] };
    for (const [blocks, mover] of [
      [[PLATFORM], 1],
      [[FLOOR, { size: [6, 6, 6], position: [-3.4, 2, 0] }], 2],
    ]) {
      const { world, move } = start(blocks);
      world.add(sheet);
      const from = world.getPosition(mover);
      for (let frame = 0; frame <= 20; frame++) {
        world.setTransform(mover, { ...from, x: from.x + 0.05 * frame });
        assert.ok(move(FALL).position.x < 0.7);
      }
      near(move(FALL).position, [0.69, SKIN, 0], 1e-3);
    }
  });
});

test('bad input is refused by name, and moves nothing', () => {
  const { world, id, move } = onFloor();
  const before = move(FALL).position;
  const badOptions = {
    up: [0, 0, 0],
    maxSlope: 45,
    stepHeight: -1,
    snapToGround: Number.NaN,
    skin: '1',
    carry: 1,
    step: 1,
  };
  for (const [key, value] of Object.entries(badOptions))
    refused(() => move([1, 0, 0], { [key]: value }), 'invalid-argument', new RegExp(key));
  for (const bad of [undefined, [0, 0], [0, Number.NaN, 0], [2e9, 0, 0]]) {
    refused(() => move(bad), 'invalid-argument', /^displacement/);
    refused(() => world.teleport(id, bad), 'invalid-argument', /^position/);
  }
  refused(() => world.move(id, FALL, {}, 5), 'invalid-argument', /^out/);
  refused(() => world.move(99, FALL), 'unknown-collider');
  refused(() => world.teleport(99, FALL), 'unknown-collider');
  refused(() => world.impact(1, 1.5), 'invalid-argument', /^b/);
  refused(
    () => world.move(world.add({ ...CUBE, position: [0, 9, 0] }), FALL),
    'invalid-argument',
    /bounded and convex/,
  );
  const far = world.add(sphere(1, [9e8, 0, 0]));
  refused(() => world.move(far, [9e8, 0, 0]), 'invalid-argument', /^position \+ displacement/);
  assert.deepEqual([world.getPosition(id), world.getPosition(far).x], [before, 9e8]);
});
