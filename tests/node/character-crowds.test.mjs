// Characters among characters, `moveMany`, and what they push.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { near, refused, sphere, xyz } from '../support/checks.mjs';
import { CUBE } from '../support/meshes.mjs';
import { seeded } from '../support/random.mjs';
import { GAIT, highest, inEveryYard, times, Yard } from '../support/yard.mjs';

/** Returns every move of some frames in which nobody tries to walk. */
const idle = (players, frames) => times(frames, () => players.map((player) => player.walk())).flat();

test('2, 10 or 100 that spawn at one point part within two seconds, on the floor, and then stand still', () => {
  inEveryYard(
    (_, newYard) => {
      for (const count of [2, 10, 100]) {
        const yard = newYard();
        yard.floor();
        const players = times(count, () => yard.player());
        const moves = idle(players, count === 100 ? 120 : 30);
        assert.equal(yard.world.step().pairs.length, 0, `${count}`);
        near(highest(moves), 0.01, 1e-4);
        assert.ok(moves.every(({ crushed }) => !crushed));
        assert.deepEqual(idle(players, 1).map(xyz), moves.slice(-count).map(xyz));
      }
    },
    { materials: ['triangles'] },
  );
});

test('balls, cubes, slabs and giants part sideways too, and the same way each time', () => {
  const bodies = [
    sphere(0.4, [0, 0.41, 0]),
    { type: 'box', size: [0.8, 0.8, 0.8], position: [0, 0.41, 0] },
    { type: 'cylinder', radius: 0.6, height: 0.5, position: [0, 0.26, 0] },
    { type: 'capsule', radius: 1, length: 2, position: [0, 2.01, 0] },
    { type: 'capsule', radius: 0.3, length: 1.2, position: [0, 0.91, 0] },
  ];
  const play = (group) => {
    const { world, floor } = new Yard();
    floor();
    const ids = group.map((body) => world.add(body));
    const moves = times(90, () => ids.map((id) => world.move(id, [0, -0.01, 0], GAIT).position));
    for (const row of moves)
      near(
        row.map(({ y }) => y),
        group.map(({ position }) => position[1]),
        1e-4,
      );
    assert.equal(world.step().pairs.length, 0);
    return moves;
  };
  for (const group of [...bodies.map((body) => times(6, () => body)), bodies, bodies.toReversed()])
    assert.deepEqual(play(group), play(group));
});

test('a crowd that spawns in a small room stays in it', () => {
  inEveryYard((yard) => {
    yard.floor();
    for (const side of [-1, 1]) {
      yard.wall([side - 0.01, 0, -2], [side + 0.01, 3, 2]);
      yard.wall([-2, 0, side - 0.01], [2, 3, side + 0.01]);
    }
    const moves = idle(
      times(20, () => yard.player()),
      40,
    );
    assert.ok(moves.every(({ x, y, z }) => Math.max(Math.abs(x), Math.abs(z)) < 0.69 && y < 0.011));
  });
});

test('a crowd that presses towards one point never overlaps', () => {
  inEveryYard(
    (yard) => {
      yard.floor();
      const players = times(24, (i) => yard.player([4 * Math.cos(i * 0.26), 0.01, 4 * Math.sin(i * 0.26)]));
      times(90, () => {
        for (const player of players)
          near(player.walk(-2 * yard.where(player.id).x, -2 * yard.where(player.id).z).y, 0.01, 1e-4);
        assert.equal(yard.world.step().pairs.length, 0);
      });
    },
    { materials: ['solid'] },
  );
});

test('`moveMany` gives the bits of `move`, with carrying, crowding and pushing', () => {
  const play = (moveAll) => {
    const [yard, next] = [new Yard({ material: 'triangles' }), seeded(7).unit];
    const [lift, press] = [yard.block([-4, -1, -4], [4, 0, 4]), yard.block([-6, 0, -4], [-3, 1, 4])];
    yard.wall([2, 0, -9], [3, 9, 9]);
    yard.wall([0, 2.2, -9], [3, 2.3, 9]);
    yard.block([0, 0.01, 1], [1, 1, 2], { material: 'solid', layers: 3 });
    const ids = [0, ...times(12, (i) => yard.player([(i % 3) - 1, 0.01, 0]).id), 7, 0];
    return times(80, (frame) => {
      yard.place(lift, [0, 0, Math.sin(frame / 9)]);
      yard.place(press, [frame / 16, 0, 0]);
      const displacements = ids.flatMap(() =>
        [next() - 0.5, next() < 0.1 ? 0.6 : -0.2, next() - 0.5].map((value) => value / 2),
      );
      return moveAll(yard.world, ids, displacements, { ...GAIT, push: 2 });
    });
  };
  const oneByOne = (world, ids, displacements, options) => {
    const nothing = { position: [0, 0, 0], carried: [0, 0, 0], hits: [] };
    const moves = ids.map((id, i) => (id ? world.move(id, displacements.slice(3 * i, 3 * i + 3), options) : nothing));
    const has = (hits, test) => +hits.some(({ normal }) => test(normal.y));
    return {
      positions: Float32Array.from(moves.flatMap(({ position }) => xyz(position))),
      carried: Float32Array.from(moves.flatMap(({ carried }) => xyz(carried))),
      grounds: Uint32Array.from(moves, ({ ground }) => ground?.id ?? 0),
      flags: Uint8Array.from(
        moves,
        ({ hits, crushed }) =>
          has(hits, (y) => Math.abs(y) < Math.SQRT1_2) + 2 * has(hits, (y) => y <= -Math.SQRT1_2) + (crushed ? 4 : 0),
      ),
    };
  };
  const frames = play((world, ...request) => world.moveMany(...request));
  assert.deepEqual(frames, play(oneByOne));
  assert.equal(
    frames.flatMap(({ flags }) => [...flags]).reduce((all, bits) => all | bits),
    7,
  );
});

test('`moveMany` fills `out`, and moves nothing if any row is refused', () => {
  const yard = new Yard();
  const [lift, { id }] = [yard.block([-4, -1, -4], [4, 0, 4]), yard.player()];
  const { world } = yard;
  const [mesh, far] = [world.add({ ...CUBE, position: [0, 9, 0] }), world.add(sphere(1, [9e8, 0, 0]))];
  const out = world.moveMany([0, 0, 0], new Float32Array(9));
  assert.equal(world.moveMany([id], [0, -1, 0, 5], {}, out), out);
  assert.deepEqual([...out.grounds], [lift, 0, 0]);

  yard.place(lift, [1, 0, 0]);
  const [good, before] = [[1, 0, 0], world.getPosition(id)];
  refused(() => world.moveMany([id, 99], [...good, ...good]), 'unknown-collider', /99/);
  refused(() => world.moveMany([id, mesh], [...good, ...good]), 'invalid-argument', /bounded and convex/);
  refused(() => world.moveMany([id, id], [...good, 0, Number.NaN, 0]), 'invalid-argument', /^displacements/);
  refused(() => world.moveMany([id, far], [...good, 9e8, 0, 0]), 'invalid-argument', /^position \+ displacement/);
  refused(() => world.moveMany([id, id], good), 'invalid-argument', /^displacements/);
  refused(
    () => world.moveMany([id], good, {}, { ...out, flags: new Uint8Array(0) }),
    'invalid-argument',
    /^out\.flags/,
  );
  assert.deepEqual(world.getPosition(id), before);
  near(world.move(id, [0, 0, 0]).carried, [1, 0, 0]);
});

test('it pushes a crate ahead at full speed, as far as a wall, and names it among its hits', () => {
  inEveryYard((_, newYard) => {
    for (const isFalling of [false, true]) {
      const yard = newYard();
      yard.floor();
      yard.wall([5, 0, -9], [6, 3, 9]);
      const [crate, player] = [yard.block([1, 0, -1], [2, 1, 1], { material: 'solid', layers: 2 }), yard.player()];
      player.gait = { ...GAIT, push: 2 };
      const moves = times(90, () => {
        if (isFalling) yard.world.move(crate, [0, -0.01, 0]);
        return player.walk(4);
      });
      const skin = isFalling ? 0.01 : 0;
      near([moves[29].x, moves.at(-1).x, ...xyz(yard.where(crate))], [2, 3.69 - skin, 3 - skin, skin, 0], 1e-3);
      assert.ok(moves[29].hits.some(({ id }) => id === crate));
      assert.equal(yard.world.step().pairs.length, 0);
    }
  });
});

test('a pushed crate pushes the next, and nothing else is pushed', () => {
  const reached = (...crates) => {
    const yard = new Yard();
    yard.floor();
    for (const [i, options] of crates.entries())
      yard.block([1 + 1.5 * i, 0, -1], [2 + 1.5 * i, 1, 1], { layers: 2, ...options });
    const player = yard.player();
    player.gait = { ...GAIT, push: 2 };
    return times(60, () => player.walk(4)).at(-1).x;
  };
  near([reached({}, {}, {}), reached({}, { layers: 1 })], [4, 1.19], 1e-3);
  near(
    [{ static: true }, { layers: 1 }, { material: 'triangles' }].map((options) => reached(options)),
    [0.69, 0.69, 0.69],
    1e-3,
  );
});

test('a crate that is pushed downhill stays on a deck that travels sideways', () => {
  const yard = new Yard();
  const deck = yard.block([-9, -1, -9], [9, 0, 9], { offsetRotation: [0, 0, -0.03, 1] });
  const [crate, player] = [yard.block([1, 0.1, -0.5], [2, 1, 0.5], { layers: 2 }), yard.player([0, 0.1, 0])];
  player.gait = { ...GAIT, push: 2 };
  times(150, (frame) => {
    yard.place(deck, [0, 0, Math.max(0, frame - 30) / 12]);
    yard.world.move(crate, [0, -0.1, 0]);
    player.walk(frame > 30 ? 2 : 0);
  });
  near([yard.where(crate).x, yard.where(crate).z, yard.where(player.id).z], [3.31, 10, 10], 1e-3);
});

test('nobody is crushed by other characters: in a heap that falls, or in the corner of a turning cabin', () => {
  const heap = new Yard();
  heap.floor();
  const bodies = [sphere(0.3), { type: 'box', size: [0.6, 1, 0.6] }, { type: 'cylinder', radius: 0.4, height: 1.8 }];
  const ids = times(90, (i) => heap.world.add({ ...bodies[i % 3], position: [0, 2, 0] }));
  const falls = ids.flatMap(() => [0, -0.05, 0]);
  assert.ok(times(60, () => heap.world.moveMany(ids, falls, GAIT).flags.every((bits) => bits < 4)).every(Boolean));

  const yard = new Yard({ body: 'box' });
  const cabin = [
    yard.block([-3, -1, -3], [3, 0, 3]),
    yard.block([2, 0, -3], [3, 3, 3]),
    yard.block([-3, 0, 2], [3, 3, 3]),
  ];
  const riders = [yard.player([1.69, 0.01, 1.69]), yard.player([1.07, 0.01, 1.69]), yard.player([1.69, 0.01, 1.07])];
  times(300, (frame) => {
    for (const part of cabin) yard.place(part, [0, 0, 0], 0.3 * (frame - 1));
    assert.ok(
      riders.every((rider) => !rider.walk().crushed),
      `frame ${frame}`,
    );
  });
});
