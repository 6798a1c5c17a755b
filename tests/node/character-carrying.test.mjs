// What carries a character, and what riders do to one another.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Matrix4, Object3D, Vector3 } from 'three';
import { near, xyz } from '../support/checks.mjs';
import { inEveryYard, times, Yard } from '../support/yard.mjs';

const deck = (yard, options) => yard.block([-6, -0.2, -6], [6, 0, 6], options);

/** Two players run, meet, climb and jump in a cabin that moves at a steady velocity. Returns their places in the cabin. */
function playInCabin(yard, velocity) {
  const parts = [
    deck(yard),
    yard.block([-3.1, 0, -6], [-3, 3, 6]),
    yard.block([4, 0, -6], [4.1, 3, 6]),
    yard.block([2, 0, -6], [4, 0.2, 6]),
    yard.block([-3, 2.5, -6], [0, 2.6, 6]),
  ];
  const [ada, bea] = [yard.player([-2, 0.01, 0]), yard.player([0.5, 0.01, 0])];
  for (const player of [ada, bea]) player.walk();
  return times(200, (frame) => {
    const origin = velocity.map((speed) => (speed * frame) / 60);
    for (const part of parts) yard.place(part, origin);
    const moves = [
      ada.walk(frame < 110 ? 4 : -5, 0, frame % 85 === 5 ? 7 : 0),
      bea.walk(frame < 60 ? 0 : 3, 0, frame === 100 ? 6 : 0),
    ];
    return moves.flatMap((move) => [
      ...xyz(move).map((value, axis) => value - origin[axis]),
      +move.grounded,
      +move.crushed,
    ]);
  });
}

test('a scene in a steadily moving cabin plays as it does at rest, jumps included', () => {
  inEveryYard((yard, newYard) => {
    const atRest = playInCabin(yard, [0, 0, 0]);
    assert.ok(atRest.some((row) => row[1] > 0.6) && atRest.some((row) => row[6] > 1));
    for (const velocity of [
      [0.5, 0, 0],
      [0, 3, 0],
      [0, -12, 0],
      [-7, 1, 4],
      [60, 0, 0],
      [-50, 20, 0],
    ]) {
      for (const [frame, row] of playInCabin(newYard(), velocity).entries()) {
        assert.ok(
          row.every((value, i) => Math.abs(value - atRest[frame][i]) < 0.01),
          `${velocity}, frame ${frame}: ${row} and not ${atRest[frame]}`,
        );
      }
    }
  });
});

test('one rider blocks another on a lift, whichever moves first', () => {
  inEveryYard((_, newYard) => {
    for (const order of [() => [0, 1], () => [1, 0], (frame) => (frame % 2 ? [0, 1] : [1, 0])]) {
      const yard = newYard();
      const [lift, riders] = [deck(yard), [yard.player([-1, 0.01, 0]), yard.player()]];
      for (const rider of riders) rider.walk();
      times(60, (frame) => {
        yard.place(lift, [frame / 10, frame / 20, 0]);
        for (const i of order(frame)) assert.ok(riders[i].walk(i ? 0 : 4).grounded);
      });
      near(
        riders.flatMap(({ id }) => xyz(yard.where(id))),
        [5.39, 3.01, 0, 6, 3.01, 0],
        0.005,
      );
    }
  });
});

test('a crate that was once moved with `move` blocks, whether the game moves it with the ship or leaves it behind', () => {
  inEveryYard((_, newYard) => {
    for (const isPlaced of [true, false]) {
      const yard = newYard();
      const [ship, crate] = [
        yard.block([-30, -1, -30], [30, 0, 30]),
        yard.block([2, 0.01, -1], [4, 2, 1], { material: 'solid' }),
      ];
      yard.world.move(crate, [0, -0.1, 0]);
      const player = yard.player();
      player.walk();
      const moves = times(60, (frame) => {
        yard.place(ship, [frame / 20, 0, 0]);
        if (isPlaced) yard.place(crate, [frame / 20, 0, 0]);
        return player.walk(6);
      });
      near(moves.at(-1).x, isPlaced ? 4.69 : 1.69, 1e-3);
    }
  });
});

test('a rider on a crate that rides a lift keeps its place, whichever moves first', () => {
  for (const isCrateFirst of [true, false]) {
    const yard = new Yard();
    const [lift, crate, player] = [deck(yard), yard.block([-1, 0.01, -1], [1, 1, 1]), yard.player([0, 1.01, 0])];
    const moves = [() => yard.world.move(crate, [0, -0.01, 0]), () => player.walk()];
    for (let frame = 0; frame <= 20; frame++) {
      yard.place(lift, [frame / 5, frame / 10, 0]);
      for (const move of isCrateFirst ? moves : moves.toReversed()) move();
      near(yard.where(player.id), [frame / 5, frame / 10 + 1.01, 0], 1e-3);
    }
  }
});

test('it is not carried if the game has put it somewhere else, or by what is no longer solid', () => {
  inEveryYard((_, newYard) => {
    const after = (act) => {
      const yard = newYard();
      const [ground, player] = [deck(yard), yard.player()];
      player.walk();
      yard.place(ground, [-3, 0, 0]);
      act(yard.world, ground, player, yard);
      const { x, carried } = player.walk();
      return [x, yard.fromWorld(carried).x];
    };
    near(
      after(() => {}),
      [-3, -3],
      1e-4,
    );
    near(
      after((_, __, player, yard) => yard.place(player.id, [-3, 0.01, 0])),
      [-3, 0],
      1e-4,
    );
    for (const changes of [[{ sensor: true }], [{ mask: 2 }], [{ enabled: false }, { enabled: true }]]) {
      near(
        after((world, ground) => changes.map((change) => world.set(ground, change))),
        [0, 0],
        1e-4,
      );
    }
  });
});

test('writing its position back, turning it, and changing its shape or options lose nothing', () => {
  const parent = new Object3D().translateX(123.4).rotateY(1);
  const throughSceneGraph = (position) => parent.localToWorld(parent.worldToLocal(new Vector3().copy(position)));
  inEveryYard((yard) => {
    const [lift, player] = [deck(yard), yard.player()];
    player.walk();
    times(60, (frame) => {
      yard.place(lift, [frame / 10, 0, 0]);
      const position = throughSceneGraph(player.walk().position);
      yard.world.setMatrix(player.id, new Matrix4().makeRotationY(frame / 10).setPosition(position));
      player.resize(frame % 2 ? 1 : 1.8);
      yard.world.set(player.id, { owner: frame, swept: frame % 3 === 0 });
    });
    near(yard.where(player.id), [6, 0.01, 0], 1e-3);
  });
});

test('a mirrored, scaled or sheared platform keeps the same point under its rider', () => {
  const shear = new Matrix4().makeShear(0, 0.4, 0, 0, 0, 0);
  const stretches = [
    () => new Matrix4().makeScale(-1, 1, 1),
    () => new Matrix4().makeScale(2, -1, 0.7),
    (frame) => new Matrix4().makeScale(1 + frame / 60, 1 + frame / 10, -1),
    () => new Matrix4().makeScale(1, 1, -2).premultiply(shear),
  ];
  inEveryYard((_, newYard) => {
    for (const stretch of stretches) {
      const yard = newYard();
      const matrixAt = (frame) =>
        new Matrix4()
          .makeRotationY(frame / 7)
          .multiply(stretch(frame))
          .setPosition(frame / 9, 0, 0);
      const platform = yard.block([-6, -0.5, -6], [6, 0.5, 6]);
      const spot = new Vector3(2, stretch(0).elements[5] > 0 ? 0.5 : -0.5, 1);
      const player = yard.player();
      yard.world.setMatrix(platform, matrixAt(0));
      yard.world.teleport(player.id, spot.clone().applyMatrix4(matrixAt(0)));
      for (let frame = 0; frame <= 50; frame++) {
        yard.world.setMatrix(platform, matrixAt(frame));
        near(player.walk().position, spot.clone().applyMatrix4(matrixAt(frame)).add({ x: 0, y: 0.01, z: 0 }), 1e-3);
      }
    }
  });
});

test('it is never carried through a wall, even one that creeps', () => {
  inEveryYard((_, newYard) => {
    for (const [speed, creep] of [
      [0.1, 0],
      [2, 0],
      [2, 0.001],
      [2, -0.001],
    ]) {
      const yard = newYard();
      const [belt, wall, player] = [
        yard.block([-99, -1, -6], [99, 0, 6]),
        yard.block([3, 0, -6], [3.05, 3, 6]),
        yard.player(),
      ];
      player.walk();
      const moves = times(40, (frame) => {
        yard.place(belt, [speed * frame, 0, 0]);
        yard.place(wall, [creep * frame, 0, 0]);
        return player.walk();
      });
      near([moves.at(-1).x, +moves.at(-1).crushed], [2.69 + 40 * creep, 0], 1e-3);
    }
  });
});

test('a swept lift carries it, catches it after a jump, and catches one who drops on to it', () => {
  inEveryYard((yard) => {
    const lift = deck(yard, { material: 'solid', swept: true });
    const [rider, dropper] = [yard.player(), yard.player([2, 3, 0])];
    rider.walk();
    const moves = times(120, (frame) => {
      yard.place(lift, [0, frame / 10, 0]);
      return [rider.walk(0, 0, frame === 10 ? 7 : 0), dropper.walk()];
    });
    near(
      moves.at(-1).map(({ y }) => y),
      [12.01, 12.01],
      1e-3,
    );
  });
});
