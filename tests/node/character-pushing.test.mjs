// What pushes a character, which way, and what happens when there is no room.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { near, sphere, xyz } from '../support/checks.mjs';
import { highest, inEveryYard, times } from '../support/yard.mjs';

/** A player who stands at the origin of a floor, and has made a move. */
function standing(yard, height) {
  yard.floor();
  const player = yard.player([0, 0.01, 0], height);
  player.walk();
  return player;
}

test('a bullet hits a character once and never moves it, at any speed and from any side', () => {
  inEveryYard((_, newYard) => {
    for (const [speed, from] of [
      [1, [-1, 1, 0]],
      [10, [-2, 1, 0]],
      [45, [2, 0.3, 0.1]],
      [5, [0, 3, 0]],
      [5, [0, -0.6, 0]],
    ]) {
      const yard = newYard();
      const [player, length] = [standing(yard), Math.hypot(from[0], from[1] - 1)];
      const bullet = yard.world.add(sphere(0.04, yard.toWorld(from), { swept: true, layers: 2, mask: 2 }));
      yard.world.set(player.id, { layers: 3 });
      let hits = 0;
      times(120, (frame) => {
        yard.place(
          bullet,
          from.map((start, axis) => start + (([0, 1, 0][axis] - start) * speed * frame) / 60 / length),
        );
        near(xyz(player.walk()), [0, 0.01, 0], 1e-5);
        hits += yard.world.step().began.length / 2;
      });
      assert.equal(hits, 1);
    }
  });
});

test('a character walks out of a swept collider that has come into it, and is then blocked by it', () => {
  inEveryYard((yard) => {
    const [player, door] = [standing(yard), yard.block([0, 0, -2], [0.1, 3, 2], { material: 'solid', swept: true })];
    yard.place(door, [2, 0, 0]);
    near(times(40, () => player.walk(4)).at(-1).x, 1.69, 1e-3);
    yard.place(door, [1.8, 0, 0]);
    near([player.walk().x, +player.walk().crushed], [1.69, 0], 1e-3);
    near(times(15, () => player.walk(4)).at(-1).x, 2.69, 1e-3);
    near(times(15, () => player.walk(-4)).at(-1).x, 2.21, 1e-3);
  });
});

test('a car pushes it ahead at any speed at which it does not pass wholly through', () => {
  inEveryYard((_, newYard) => {
    for (const speed of [0.01, 0.35, 1, 3.5]) {
      const yard = newYard();
      const [car, player] = [yard.block([-4.5, 0, -1], [-0.5, 2, 1]), standing(yard)];
      const moves = times(50, (frame) => {
        yard.place(car, [speed * frame, 0, 0]);
        return player.walk();
      });
      near(xyz(moves.at(-1)), [50 * speed - 0.19, 0.01, 0], 2e-3);
      assert.ok(moves.every(({ grounded, crushed }) => grounded && !crushed));
      assert.ok(moves.at(-1).hits.some(({ id }) => id === car));
    }
  });
});

test('a car pushes a character that moves only in every third frame, and a row of them, and up a kerb', () => {
  inEveryYard((yard) => {
    yard.floor();
    yard.wall([5, 0, -9], [60, 0.15, 9]);
    const car = yard.block([-4.5, 0.2, -3], [-0.5, 2, 3]);
    const [slow, ...row] = [
      [0, 0.01, 2],
      [0, 0.01, 0],
      [0.7, 0.01, 0],
    ].map((position) => yard.player(position));
    for (let frame = 0; frame <= 60; frame++) {
      yard.place(car, [0.4 * frame, 0, 0]);
      for (const player of frame % 3 ? row : [slow, ...row]) assert.ok(!player.walk().crushed, `frame ${frame}`);
    }
    for (const { id } of [slow, ...row])
      assert.ok(yard.where(id).x > 23.8 && Math.abs(yard.where(id).y - 0.16) < 1e-3, `${xyz(yard.where(id))}`);
  });
});

test('running from what pushes it is no faster than running', () => {
  inEveryYard((yard) => {
    const [car, player] = [yard.block([-4, 0, -1], [-0.31, 2, 1]), standing(yard)];
    const moves = times(30, (frame) => {
      yard.place(car, [0.05 * frame, 0, 0]);
      return player.walk(4);
    });
    near(moves.at(-1).x, 2, 1e-3);
  });
});

test('a slammed door pushes it round, and never lets it through', () => {
  inEveryYard((_, newYard) => {
    for (const degrees of [2, 15]) {
      const yard = newYard();
      yard.floor();
      const [door, player] = [yard.block([0, 0, -0.05], [9, 3, 0.05]), yard.player([2, 0.01, -0.5])];
      player.walk();
      times(90 / degrees, (frame) => {
        yard.place(door, [0, 0, 0], degrees * frame);
        const [{ x, z }, angle] = [player.walk(), (degrees * frame * Math.PI) / 180];
        assert.ok(x * Math.sin(angle) + z * Math.cos(angle) < -0.35, `${degrees * frame}°`);
      });
    }
  });
});

test('what has passed wholly through it does nothing', () => {
  inEveryYard((yard) => {
    const sheet = yard.world.add({
      type: 'mesh',
      vertices: [-1, -9, -9, -1, 9, 0, -1, -9, 9],
      rotation: yard.rotation,
    });
    const [car, player] = [yard.block([-5, 0, -1], [-1, 2, 1]), standing(yard)];
    yard.place(car, [5.4, 0, 0]);
    yard.place(sheet, [1.4, 0, 0]);
    near(xyz(player.walk()), [0, 0.01, 0], 1e-5);
  });
});

test('what is added, enabled or teleported is left by the shortest way', () => {
  const arrivals = {
    added: (yard) => yard.place(yard.block([-4, 0, -1], [0, 2, 1]), [4.2, 0, 0]),
    enabled: (yard, car) => yard.world.set(car, { enabled: true, position: yard.toWorld([4.2, 0, 0]) }),
    teleported: (yard, car) => yard.world.teleport(car, yard.toWorld([4.2, 0, 0])),
  };
  inEveryYard((_, newYard) => {
    for (const [name, arrive] of Object.entries(arrivals)) {
      const yard = newYard();
      const car = yard.block([-4, 0, -1], [0, 2, 1], {
        enabled: name === 'teleported',
        position: yard.toWorld([-5, 0, 0]),
      });
      const player = standing(yard);
      arrive(yard, car);
      near(xyz(player.walk()), [-0.11, 0.01, 0], 1e-3);
    }
  });
});

test('it leaves a block that is added round it by a side, if the floor is in the shortest way', () => {
  inEveryYard((yard) => {
    const player = standing(yard);
    yard.block([-1.7, 0, -3], [3, 4, 3], { material: 'solid' });
    near(xyz(player.walk()), [-2.01, 0.01, 0], 1e-3);
  });
});

test('a lift that rises under a jump pushes it up', () => {
  inEveryYard((_, newYard) => {
    for (const speed of [0.2, 1.5]) {
      const yard = newYard();
      const [lift, player] = [yard.block([-3, -4, -3], [3, 0, 3]), yard.player()];
      times(3, () => player.walk(0, 0, 3));
      const moves = times(20, (frame) => {
        yard.place(lift, [0, speed * frame, 0]);
        return player.walk();
      });
      near([...xyz(moves.at(-1)), +moves.at(-1).grounded], [0, 20 * speed + 0.01, 0, 1], 1e-3);
    }
  });
});

test('terrain that is raised lifts it straight up, and leaves one who is in a cave under it', () => {
  inEveryYard(
    (_, newYard) => {
      for (const rise of [0.1, 1, 5]) {
        const yard = newYard();
        const heightsAt = (base) => Float32Array.from({ length: 81 }, (_, i) => base + ((i % 9) - 4) / 4);
        const terrain = yard.world.add({
          type: 'heightfield',
          heights: heightsAt(0),
          rows: 9,
          columns: 9,
          size: [8, 1, 8],
          rotation: yard.rotation,
        });
        yard.wall([-9, -6, -9], [9, -5, 9]);
        const [player, caver] = [yard.player([0.2, 0.3, 0.3]), yard.player([0, -4.99, 0])];
        const before = times(30, () => [caver.walk(), player.walk()]).at(-1)[1];
        yard.world.set(terrain, { heights: heightsAt(rise) });
        near([...xyz(player.walk()), caver.walk().y], [0.2, before.y + rise, 0.3, -4.99], 1e-3);
      }
    },
    { materials: ['solid'] },
  );
});

test('a block whose shape is changed pushes it from the side that grew', () => {
  inEveryYard((_, newYard) => {
    for (const [min, max, expected] of [
      [
        [-2, 0, -1],
        [1.5, 2, 1],
        [1.81, 0.01, 0],
      ],
      [
        [-0.2, 0, -1],
        [0.8, 2, 1],
        [1.11, 0.01, 0],
      ],
    ]) {
      const yard = newYard();
      const [block, player] = [yard.block([-2, 0, -1], [-0.5, 2, 1]), standing(yard)];
      yard.world.set(block, yard.shape(min, max));
      near(xyz(player.walk()), expected, 1e-3);
    }
  });
});

test('pressed against a wall, it stays there crushed until the press goes back', () => {
  inEveryYard((_, newYard) => {
    for (const [height, speed] of [
      [3, 1 / 60],
      [0.5, 1 / 60],
      [1.2, 0.4],
    ]) {
      const yard = newYard();
      yard.wall([0.5, 0, -9], [0.52, 20, 9]);
      const [press, player] = [yard.block([-4, 0, -3], [-0.5, height, 3]), standing(yard)];
      const pressTo = (x) => {
        yard.place(press, [x, 0, 0]);
        return player.walk();
      };
      const moves = [
        ...times(90, (frame) => pressTo(Math.min(1, speed * frame))),
        ...times(60, (frame) => pressTo(1 - frame / 60)),
      ];
      near([highest(moves), ...xyz(moves[89]), ...xyz(moves.at(-1))], [0.01, 0.19, 0.01, 0, 0.19, 0.01, 0], 1e-3);
      assert.deepEqual(
        [89, 100, 149].map((frame) => moves[frame].crushed),
        [true, true, false],
      );
    }
  });
});

test('between two presses, under one, or on a lift under a roof, it is crushed where it is', () => {
  inEveryYard((_, newYard) => {
    const end = (blocks, velocities) => {
      const yard = newYard();
      const [ids, player] = [blocks.map((corners) => yard.block(...corners)), yard.player()];
      const moves = times(61, (frame) => {
        for (const [i, velocity] of velocities.entries())
          yard.place(
            ids[i],
            velocity.map((speed) => (speed * (frame - 1)) / 60),
          );
        return player.walk();
      });
      return [...xyz(moves.at(-1)), +moves.at(-1).crushed];
    };
    const [floor, roof] = [
      [
        [-9, -3, -9],
        [9, 0, 9],
      ],
      [
        [-9, 2, -9],
        [9, 2.1, 9],
      ],
    ];
    near(
      end(
        [
          [
            [-3, 0, -3],
            [-0.5, 1, 3],
          ],
          [
            [0.5, 0, -3],
            [3, 1, 3],
          ],
          floor,
        ],
        [
          [0.45, 0, 0],
          [-0.45, 0, 0],
        ],
      ),
      [0, 0.01, 0, 1],
      0.01,
    );
    near(end([roof, floor], [[0, -1.7, 0]]), [0, 0.01, 0, 1], 1e-3);
    near(end([floor, roof], [[0, 1.5, 0]]), [0, 0.19, 0, 1], 1e-3);
  });
});

test('standing up in a duct leaves it on the floor and crushed, and it can crouch again or walk out', () => {
  inEveryYard((_, newYard) => {
    for (const ceiling of [1.3, 0.7]) {
      const yard = newYard();
      yard.wall([-9, ceiling, -9], [2, ceiling + 0.05, 9]);
      const player = standing(yard, 0.65);
      player.resize(1.8);
      const moves = times(30, () => player.walk());
      assert.ok(moves.every(({ crushed, grounded }) => crushed && grounded));
      near(xyz(moves.at(-1)), [0, 0.01, 0], 1e-3);
      player.resize(0.65);
      assert.equal(player.walk().crushed, false);
      player.resize(1.8);
      const last = times(60, () => player.walk(4)).at(-1);
      near([...xyz(last), +last.crushed], [4, 0.01, 0, 0], 1e-3);
    }
  });
});

test('turning or growing beside a thin wall pushes it back to its own side', () => {
  inEveryYard(
    (yard) => {
      yard.wall([0.31, 0, -9], [0.32, 3, 9]);
      const player = standing(yard);
      yard.world.set(player.id, { scale: [4, 1, 4] });
      near(xyz(player.walk()), [-0.9, 0.01, 0], 0.02);
    },
    { bodies: ['cylinder', 'box', 'hull'] },
  );
});

test('put in a gap that is too low or too narrow, it is crushed and leaves through nothing', () => {
  inEveryYard((_, newYard) => {
    for (const blocks of [
      [
        [
          [-9, 1.3, -9],
          [9, 1.4, 9],
        ],
      ],
      [
        [
          [-1, 0, -9],
          [-0.2, 1.5, 9],
        ],
        [
          [0.2, 0, -9],
          [1, 1.5, 9],
        ],
      ],
    ]) {
      const yard = newYard();
      for (const corners of blocks) yard.wall(...corners);
      const last = [standing(yard)].flatMap((player) => times(20, () => player.walk())).at(-1);
      near([...xyz(last), +last.crushed], [0, 0.01, 0, 1], 1e-3);
    }
  });
});

test('a hillside that is raised a little in each frame does not slide it downhill', () => {
  inEveryYard(
    (yard) => {
      const heightsAt = (base) => Float32Array.from({ length: 81 }, (_, i) => base + ((i % 9) - 4) / 2);
      const hill = yard.world.add({ type: 'heightfield', heights: heightsAt(0), rows: 9, columns: 9, size: [8, 1, 8] });
      const player = yard.player([0.2, 0.6, 0.3]);
      const before = times(30, () => player.walk()).at(-1);
      const moves = times(60, (frame) => {
        yard.world.set(hill, { heights: heightsAt(frame / 60) });
        return player.walk();
      });
      near(xyz(moves.at(-1)), [0.2, before.y + 1, 0.3], 1e-3);
    },
    { materials: ['solid'] },
  );
});
