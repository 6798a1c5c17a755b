// Steps, ledges and the ground, one-way colliders, and worlds of every size.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { worldOf } from '../support/cases.mjs';
import { box, near, refused, sphere, xyz } from '../support/checks.mjs';
import { seeded } from '../support/random.mjs';
import { GAIT, highest, inEveryYard, times, Yard } from '../support/yard.mjs';

const radians = (degrees) => (degrees * Math.PI) / 180;

/** Courses 0.25 high, each set back from the one below. */
function terraces(yard, setback) {
  yard.floor();
  times(12, (i) => yard.wall([1 + (i - 1) * setback, (i - 1) / 4, -40], [40, i / 4, 40]));
  return yard.player();
}

test('a ledge that is narrower than `minStepWidth` is a wall, at any speed and angle', () => {
  inEveryYard((_, newYard) => {
    for (const [speedX, speedZ] of [
      [4, 0],
      [1, 3],
      [30, 0],
    ]) {
      const climbed = (setback, options) => {
        const player = terraces(newYard(), setback);
        player.gait = { ...GAIT, ...options };
        return highest(times(Math.ceil(240 / speedX), () => player.walk(speedX, speedZ)));
      };
      near(
        [
          climbed(0.015),
          climbed(0.09),
          climbed(0.11),
          climbed(0.05, { minStepWidth: 0.04 }),
          climbed(0.2, { minStepWidth: 0.25 }),
        ],
        [0.01, 0.01, 3.01, 3.01, 0.01],
        1e-3,
      );
    }
  });
});

test('jumping at such a wall does not climb it', () => {
  inEveryYard((_, newYard) => {
    for (const setback of [0.015, 0.07]) {
      const player = terraces(newYard(), setback);
      assert.ok(highest(times(300, () => player.walk(4, 0, 5))) < 0.62, `${setback}`);
    }
  });
});

test('two low courses with a wide top are one step', () => {
  inEveryYard((yard) => {
    yard.floor();
    yard.wall([1, 0, -9], [9, 0.12, 9]);
    yard.wall([1.03, 0.12, -9], [9, 0.26, 9]);
    const player = yard.player();
    near(xyz(times(30, () => player.walk(4)).at(-1)), [2, 0.27, 0], 1e-3);
  });
});

test('one move climbs no more than its stairs allow, on a ladder of shelves or in rubble', () => {
  inEveryYard((yard) => {
    const next = seeded(3).unit;
    yard.floor();
    times(10, (i) => yard.wall([1, i / 4 - 0.02, -1], [2, i / 4, 1]));
    times(60, () => {
      const [x, y, z] = [-1 - 3 * next(), 2 * next() ** 2, 4 * next() - 2];
      yard.wall([x - 0.4, y - 0.3, z - 0.3], [x, y, z + 0.3]);
    });
    const player = yard.player();
    assert.ok(highest(times(40, () => player.walk(4))) < 0.27);
    times(30, (attempt) => {
      yard.world.teleport(player.id, yard.toWorld([0, 0.01, 0]));
      const moves = times(30, () => player.walk(-4, attempt / 5 - 3));
      assert.ok(
        moves.slice(1).every(({ y }, i) => y - moves[i].y < 0.3 + 0.1),
        `attempt ${attempt}`,
      );
    });
  });
});

test('no ledge cuts a jump short, and a rising character is never grounded', () => {
  inEveryYard((_, newYard) => {
    times(18, (i) => {
      const yard = newYard();
      yard.floor();
      yard.wall([1, 0, -9], [30, 0.32 + i / 25, 9]);
      const player = yard.player();
      times(10, () => player.walk(8));
      const [, ...moves] = times(21, (frame) => player.walk(8, 0, frame === 1 ? 7 : 0));
      assert.ok(moves.every(({ grounded }) => !grounded));
      // A round body that clips the edge is lifted over it.
      assert.ok(highest(moves) > 1.176 && highest(moves) < 1.26, `${highest(moves)}`);
    });
  });
});

test('wherever it is grounded, it stays to the bit when it is asked only to fall', () => {
  inEveryYard((yard) => {
    const next = seeded(5).unit;
    yard.floor();
    times(40, () => {
      const rotation = [next() - 0.5, next() - 0.5, next() - 0.5, 1];
      yard.wall([-0.5, -0.3, -0.5], [0.5, 0.3, 0.5], {
        position: [6 * next() - 3, next() / 2, 6 * next() - 3],
        rotation,
      });
    });
    const player = yard.player([0, 2, 0]);
    const stands = times(400, (frame) => {
      const { x, z } = yard.where(player.id);
      const { grounded, position } = player.walk(
        4 * Math.cos(frame / 9) - x,
        4 * Math.sin(frame / 13) - z,
        frame % 7 ? 0 : 5,
      );
      for (const fall of grounded ? [0, -0.005, -2] : []) {
        const again = yard.world.move(player.id, [0, fall, 0], GAIT);
        assert.deepEqual([again.grounded, again.position], [true, position], `frame ${frame}`);
      }
      return grounded;
    });
    assert.ok(stands.filter(Boolean).length > 30);
  });
});

test('it keeps to the ground downhill along a wall, however that leans', () => {
  inEveryYard(
    (_, newYard) => {
      for (const [slope, lean] of [
        [25, 88],
        [10, 60],
        [40, 75],
        [25, 90],
        [25, 100],
      ]) {
        const yard = newYard();
        const halfspace = (normal, distance) =>
          yard.world.add({ type: 'halfspace', normal: yard.toWorld(normal), distance });
        halfspace([Math.sin(radians(slope)), Math.cos(radians(slope)), 0], 0);
        halfspace([0, Math.cos(radians(lean)), -Math.sin(radians(lean))], -0.8);
        const player = yard.player([0, 0.3, 0]);
        times(30, () => player.walk());
        const moves = times(200, () => player.walk(3.5, 2));
        assert.ok(moves.every(({ grounded }) => grounded) && moves.at(-1).x > 8, `${slope}°, ${lean}°`);
      }
    },
    { materials: ['solid'] },
  );
});

test('short moves add up 10 km from the origin, also when the game writes the position back', () => {
  inEveryYard(
    (yard) => {
      yard.world.add({ type: 'halfspace', normal: [0, 1, 0], distance: 0 });
      const { id } = yard.player([1e4, 0.01, 1e4]);
      times(1000, () =>
        yard.world.setTransform(id, yard.world.move(id, yard.toWorld([0.004, -0.001, 0.0002])).position),
      );
      near(yard.where(id), [1e4 + 4, 0.01, 1e4 + 0.2], 2e-3);
    },
    { materials: ['solid'] },
  );
});

test('the default skin is 0.01, or a thirtieth of the least width', () => {
  const skinOf = (body, options) => {
    const world = worldOf(box([9, 2, 9], [0, -1, 0]), { ...body, position: [0, 2, 0] });
    const { ground } = world.move(2, [0, -5, 0], options);
    near(world.bounds(2).min.y, ground.distance, 1e-5);
    return ground.distance;
  };
  const plank = { type: 'box', size: [0.09, 1, 1], rotation: [0, 0.4, 0, 1] };
  near(
    [sphere(0.15), sphere(0.03), plank, { ...sphere(1), scale: 0.015 }].map((body) => skinOf(body)),
    [0.01, 0.002, 0.003, 0.001],
  );
  near(skinOf(sphere(0.03), { skin: 0.01 }), 0.01);
});

test('a one-way platform is jumped through from below, walked through from the side, and stood on', () => {
  inEveryYard((_, newYard) => {
    for (const thickness of [0.02, 0.5]) {
      const yard = newYard();
      yard.floor();
      const platform = yard.wall([1, 1 - thickness, -2], [3, 1, 2], { oneWay: [0, 1, 0] });
      yard.wall([-2, 0, -2], [0, 0.2, 2], { oneWay: [0, 5, 0] });
      const player = yard.player([-3, 0.01, 0]);
      const moves = times(75, () => player.walk(4));
      near([highest(moves), moves.at(-1).x], [0.01, 2], 1e-3);
      const land = (jump) => times(60, (frame) => player.walk(0, 0, frame === 1 ? jump : 0)).at(-1);
      near([land(5.5).y, land(7).y], [0.01, 1.01], 1e-3);
      assert.equal(player.walk().ground.id, platform);
      yard.world.set(platform, { oneWay: [0, -1, 0] });
      near(land(0).y, 0.01, 1e-3);
    }
  });
});

test('`oneWay` turns and mirrors with its collider, and a sheet may be wound either way', () => {
  const passes = (gate, direction) =>
    worldOf(gate, sphere(0.3, [-2 * direction, 0, 0])).move(2, [4 * direction, 0, 0]).hits.length === 0;
  const sheet = { type: 'mesh', vertices: [0, -9, -9, 0, 9, 0, 0, -9, 9] };
  for (const shape of [
    box([0.2, 9, 9]),
    sheet,
    { ...sheet, clockwise: true },
    { type: 'plane', normal: [1, 0, 0], distance: 0 },
    sphere(1),
  ]) {
    const ways = (more) => [1, -1].map((direction) => passes({ ...shape, oneWay: [1, 0, 0], ...more }, direction));
    assert.deepEqual(
      [ways(), ways({ rotation: [0, 1, 0, 0] }), ways({ scale: [-1, 1, 1] })],
      [
        [true, false],
        [false, true],
        [false, true],
      ],
    );
  }
});

test('a one-way lift picks up a character whose feet it meets, and passes down through one', () => {
  inEveryYard((yard) => {
    yard.floor();
    const [lift, player] = [yard.block([-2, -0.2, -2], [2, 0, 2], { oneWay: [0, 1, 0] }), yard.player()];
    const moves = times(80, (frame) => {
      yard.place(lift, [0, Math.abs(frame - 40) / 10 - 1, 0]);
      return player.walk();
    });
    near([highest(moves.slice(0, 40)), moves.at(-1).y], [0.01, 3.01], 1e-3);
    assert.ok(moves.every(({ crushed }) => !crushed));
  });
});

test('`oneWay` is kept, returned, cleared, saved and checked', () => {
  const world = worldOf(box([1, 1, 1], [0, 0, 0], { oneWay: [0, 2, 0] }), sphere(1));
  world.set(1, { sensor: true });
  const state = world.save();
  assert.deepEqual(
    [1, 2, world.add(world.get(1))].map((id) => world.get(id).oneWay),
    [{ x: 0, y: 2, z: 0 }, null, { x: 0, y: 2, z: 0 }],
  );
  for (const oneWay of [[0, 0, 0], [0, Number.NaN, 0], true])
    refused(() => world.set(1, { oneWay }), 'invalid-argument', /^oneWay/);
  world.set(1, { oneWay: null });
  assert.equal(world.get(1).oneWay, null);
  world.load(state);
  near(world.get(1).oneWay, [0, 2, 0]);
  world.remove(1);
  assert.equal(world.get(world.add(sphere(1))).oneWay, null);
});

test('a game plays the same when its origin shifts in the middle of a frame', () => {
  const play = (shift) => {
    const yard = new Yard({ material: 'triangles' });
    const { world } = yard;
    world.add({ type: 'plane', normal: [1, 0, 0], distance: 6 });
    const [lift, car] = [yard.block([-9, -1, -9], [9, 0, 9]), yard.block([-5, 0, 2], [-1, 2, 4])];
    const bullet = world.add(sphere(0.1, [0, 1, -20], { swept: true }));
    const [players, origin] = [
      [yard.player(), yard.player([0, 0.01, 3])],
      [0, 0, 0],
    ];
    const local = (point) => point.map((value, axis) => value - origin[axis]);
    return times(12, (frame) => {
      yard.place(lift, local([0, frame / 8, 0]));
      yard.place(car, local([0.6 * frame, frame / 8, 0]));
      yard.place(bullet, local([0, 1.5, 4 * frame - 22]));
      if (frame > 1) {
        world.shiftOrigin(shift);
        for (const axis of [0, 1, 2]) origin[axis] += shift[axis];
      }
      const moves = players.flatMap((player) =>
        [player.walk()].flatMap((move) => [
          ...xyz(move).map((value, axis) => value + origin[axis]),
          ...xyz(move.carried),
          +move.crushed,
        ]),
      );
      return [...moves, ...world.step().pairs];
    }).flat();
  };
  near(play([16, -4, 8]), play([0, 0, 0]), 1e-3);
});

test('`shiftOrigin` moves impacts too, and changes nothing if it is refused', () => {
  const world = worldOf(sphere(1, [5, 0, 0]), sphere(0, [0, 0, 0], { swept: true }), sphere(1, [9e8, 0, 0]));
  world.setTransform(2, [9, 0, 0]);
  world.step();
  refused(() => world.shiftOrigin([-9e8, 0, 0]), 'invalid-argument', /origin/);
  refused(() => world.shiftOrigin([0, Number.NaN, 0]), 'invalid-argument', /^origin/);
  world.shiftOrigin([1, 2, 3]);
  near([...xyz(world.impact(1, 2).point), ...xyz(world.getPosition(1))], [3, -2, -3, 4, -2, -3]);
  assert.equal(world.raycast([4, 9, -3], [0, -1, 0]).id, 1);
});

test('a one-way platform that creeps upwards does not snatch one who is passing through it', () => {
  inEveryYard((yard) => {
    yard.floor();
    const [platform, player] = [yard.block([-2, 1.3, -2], [2, 1.4, 2], { oneWay: [0, 1, 0] }), yard.player()];
    const moves = times(60, (frame) => {
      yard.place(platform, [0, frame / 6000, 0]);
      return player.walk(0, 0, frame === 1 ? 7 : 0);
    });
    near([highest(moves), moves.at(-1).y], [0.01 + 7 / 6, 0.01], 1e-3);
  });
});

test('a jump at a ledge that is a little too high is never kicked back from it', () => {
  inEveryYard((_, newYard) => {
    times(6, (i) => {
      const yard = newYard();
      yard.floor();
      yard.wall([1, 0, -9], [9, 1.22 + 0.04 * i, 9]);
      const player = yard.player();
      const moves = times(60, (frame) => player.walk(4, 0, frame === 1 ? 7 : 0));
      assert.ok(
        moves.slice(1).every(({ x }, before) => x > moves[before].x - 0.03),
        `ledge ${i}`,
      );
    });
  });
});

test('it cannot land on a skirting board', () => {
  inEveryYard((_, newYard) => {
    for (const [width, height] of [
      [0.02, 0.05],
      [0.05, 0.15],
    ]) {
      const yard = newYard();
      yard.floor();
      yard.wall([1, 0, -9], [2, 9, 9]);
      yard.wall([1 - width, 0, -9], [1, height, 9]);
      const player = yard.player();
      near(times(80, (frame) => player.walk(4, 0, frame === 1 ? 7 : 0)).at(-1).y, 0.01, 1e-3);
    }
  });
});
