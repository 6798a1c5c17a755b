// `move` on floors, walls, slopes and steps: each body, on blocks of each kind.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { near, sphere, xyz } from '../support/checks.mjs';
import { BODIES, everyWay, FLOOR, ramp, SKIN, setOut, slab, stairs, turned } from '../support/walking.mjs';

const STEPS = { stepHeight: 0.25 };
const end = (moves) => moves.at(-1).position;
const countInAir = (moves) => moves.filter(({ grounded }) => !grounded).length;
const isStill = (moves) => new Set(moves.map(({ position }) => `${xyz(position)}`)).size === 1;

/** A wall 6 high, whose face runs through a point of the x axis and is turned from facing −x. */
function wall(x, degrees = 0) {
  const angle = (degrees * Math.PI) / 180;
  const position = [x + Math.cos(angle) / 2, 2, -Math.sin(angle) / 2];
  return { size: [1, 6, 40], position, rotation: turned([0, 1, 0], degrees) };
}

test('a seam in the floor catches nothing', () => {
  everyWay((start) => {
    for (const [height, options] of [[0], [SKIN], [SKIN, STEPS], [0, { skin: 0 }]]) {
      const moves = start([slab(-5, 0, 0), slab(0, 5, 0)], [-1, height, 0]).repeat(40, [0.05, -0.01, 0], options);
      near(end(moves), [1, options?.skin ?? SKIN, 0], 1e-4);
      assert.equal(countInAir(moves), 0);
    }
  });
});

test('a seam in a wall catches nothing, and the wall costs no speed along it', () => {
  const tiles = [-3, -1, 1, 3].map((z) => ({ size: [1, 4, 2], position: [1.5, 2, z] }));
  everyWay((start) => {
    for (const push of [0, 0.001, 0.05, 1]) {
      const moves = start([FLOOR, ...tiles], [0.69, SKIN, -3]).repeat(120, [push, -0.01, 0.05], STEPS);
      near(end(moves), [0.69, SKIN, 3], 1e-4);
    }
  });
});

test('it climbs a step of 0.2 at any speed, and one of 0.3 at none', () => {
  everyWay((start) => {
    for (const speed of [0.001, 0.005, 0.1, 0.5, 2]) {
      for (const fall of [0, -0.01, -0.5]) {
        const walk = (top) => start([FLOOR, slab(0.5, 9, top)]).repeat(Math.ceil(1 / speed), [speed, fall, 0], STEPS);
        for (const top of [0.2, 0.25]) {
          const moves = walk(top);
          near(end(moves), [moves.length * speed, top + SKIN, 0], 1e-3);
          assert.equal(countInAir(moves), 0);
        }
        for (const top of [0.26, 0.3]) {
          const moves = walk(top);
          near(end(moves).y, SKIN, 1e-4);
          assert.ok(end(moves).x < 0.2 && countInAir(moves) === 0, `${speed}, ${fall}, ${top}`);
        }
      }
    }
  });
});

test('it climbs a step with no skin', () => {
  everyWay((start) => {
    for (const speed of [0.005, 0.1]) {
      const walk = (top) =>
        end(start([FLOOR, slab(0.5, 9, top)], [0, 0, 0]).repeat(1 / speed, [speed, -0.01, 0], { ...STEPS, skin: 0 }));
      near([walk(0.2).y, walk(0.3).y], [0.2, 0], 1e-4);
    }
  });
});

test('a large ball does not roll up a ledge that is higher than its step', () => {
  for (const material of ['boxes', 'triangles']) {
    for (const speed of [0.005, 0.1]) {
      const heightAfter = (top, stepHeight) => {
        const { repeat } = setOut([FLOOR, slab(1, 9, top)], sphere(1), [0, 1 + SKIN, 0], material);
        return end(repeat(2 / speed, [speed, -0.01, 0], { stepHeight })).y - 1 - SKIN;
      };
      near([heightAfter(0.2, 0.1), heightAfter(0.05, 0), heightAfter(0.1, 0.1)], [0, 0, 0.1], 1e-4);
    }
  }
});

test('it climbs stairs, also aslant, and snaps down them without leaving the ground', () => {
  const options = { stepHeight: 0.25, snapToGround: 0.25 };
  everyWay((start) => {
    for (const [speed, run] of [
      [0.02, 0.3],
      [0.1, 0.2],
      [0.8, 0.3],
    ]) {
      const { repeat } = start([FLOOR, ...stairs(1, 8, 0.2, run)]);
      const up = repeat(4 / speed, [speed, -0.003, speed / 2], options);
      near(end(up), [4, 1.6 + SKIN, 2], 1e-3);
      const down = repeat(4 / speed, [-speed, 0, 0], { snapToGround: 0.25 });
      near(end(down), [0, SKIN, 2], 1e-3);
      assert.equal(countInAir([...up, ...down]), 0);
    }
  });
});

test('it steps over a kerb, a bevel, a stone and a rail with no thickness', () => {
  const rail = { type: 'mesh', vertices: [1, 0, -5, 1, 0.2, -5, 1, 0.2, 5, 1, 0, 5], indices: [0, 1, 2, 0, 2, 3] };
  const bevel = { type: 'convex', points: [-5, 5].flatMap((z) => [1, 0, z, 1.1, 0.2, z, 1.5, 0.2, z, 1.5, 0, z]) };
  everyWay((start) => {
    for (const obstacle of [
      { type: 'box', size: [0.05, 0.4, 9], position: [1, 0, 0] },
      bevel,
      sphere(0.1, [1, 0.1, 0]),
      rail,
    ]) {
      for (const speed of [0.02, 0.1]) {
        const { world, repeat } = start([FLOOR]);
        world.add(obstacle);
        const { x, y } = end(repeat(3 / speed, [speed, -0.05, 0], STEPS));
        assert.ok(x > 2.5 && y < 2 * SKIN, `${obstacle.type} at ${speed}: ${x}, ${y}`);
      }
    }
  });
});

test('it takes a step under a lintel that leaves no room for the whole step height', () => {
  everyWay((start, name) => {
    const lintel = { size: [2, 1, 9], position: [2, (name === 'sphere' ? 0.6 : 1.6) + 0.65, 0] };
    near(
      end(start([FLOOR, slab(1, 9, 0.1), lintel]).repeat(40, [0.1, -0.01, 0], { stepHeight: 0.5 })),
      [4, 0.11, 0],
      1e-3,
    );
  });
});

test('it stands still on a slope within the limit, and walks up and across it at full speed', () => {
  everyWay((start) => {
    for (const degrees of [5, 30, 45]) {
      for (const options of [{}, STEPS]) {
        const { repeat } = start([FLOOR, ramp(1, degrees)]);
        const moves = repeat(50, [0.1, -0.05, 0.02], options);
        near([end(moves).x, end(moves).z], [5, 1], 1e-4);
        const resting = [-1e-5, -0.01, -3].flatMap((fall) => repeat(50, [0, fall, 0], options));
        assert.ok(isStill([moves.at(-1), ...resting]));
        assert.equal(countInAir([...moves, ...resting]), 0);
        near(resting[0].ground.normal.y, Math.cos((degrees * Math.PI) / 180), 1e-4);
      }
    }
  });
});

test('it stays on the ground over the top of a ramp, with no step height and no snap', () => {
  everyWay((start) => {
    for (const length of [0.1, 2]) {
      const [crest, top] = [1 + length * Math.cos(Math.PI / 6), length / 2];
      const moves = start([FLOOR, ramp(1, 30, length), slab(crest, 9, top)]).repeat(50, [0.1, 0, 0]);
      near(end(moves), [5, top + SKIN, 0], 1e-4);
      assert.equal(countInAir(moves), 0);
    }
  });
});

test('it refuses a steeper slope, even with steps, and slides along its foot', () => {
  everyWay((start) => {
    for (const degrees of [46, 60, 85]) {
      for (const speed of [0.005, 0.1, 1]) {
        const moves = start([FLOOR, ramp(0.5, degrees)]).repeat(Math.max(10, 1 / speed), [speed, -0.01, 0.01], STEPS);
        near([end(moves).y, end(moves).z], [SKIN, 0.01 * moves.length], 2e-4);
        assert.equal(countInAir(moves), 0);
      }
    }
    near(end(start([FLOOR, ramp(1, 60)]).repeat(30, [0.1, -0.01, 0], { maxSlope: 1.1 })).x, 3, 1e-4);
  });
});

test('it slides down a steeper slope, even while it pushes against it', () => {
  everyWay((start) => {
    for (const push of [0, 0.5]) {
      const moves = start([FLOOR, ramp(0, 60)], [2, 4.2, 0]).repeat(100, [push, -0.1, 0], STEPS);
      assert.ok(moves.every(({ position, grounded }) => !grounded || position.y < 0.02));
      near(end(moves).y, SKIN, 1e-4);
    }
  });
});

test('wedged between two steep slopes, it is grounded and can walk along them', () => {
  const other = { ...ramp(0, 120), position: ramp(0, 60).position.multiply({ x: -1, y: 1, z: 1 }) };
  everyWay((start) => {
    const { repeat } = start([ramp(0, 60), other], [0.3, 3, 0]);
    const resting = repeat(100, [0, -0.1, 0]).slice(60);
    assert.ok(isStill(resting) && countInAir(resting) === 0);
    near(end(repeat(10, [0, -0.1, 0.1])).z, 1, 1e-4);
  });
});

test('it comes to rest in a corner of any angle', () => {
  everyWay((start) => {
    for (const degrees of [10, 45, 80]) {
      for (const speed of [0.05, 2]) {
        const { repeat } = start([FLOOR, wall(6, degrees), wall(6, -degrees)], [0, SKIN, 0.2]);
        const moves = repeat(250, [speed, -0.02, 0.02 * speed], STEPS).slice(200);
        near(end(moves).z, 0, 1e-3);
        assert.ok(isStill(moves) && countInAir(moves) === 0, `${degrees}° at ${speed}`);
      }
    }
  });
});

test('a corner of a leaning wall and a steep slope does not shake it', () => {
  const floor = [0.2697, -0.71, 0.3907, -0.0039, -0.71, -0.3931, -0.9382, -0.71, 0.3008];
  const slope = [0.4606, -0.3541, -0.1957, 0.2697, -0.5982, -0.2765, 0.2697, -0.5983, 0.3907];
  const overhang = [-0.0039, -0.71, -0.3931, 0.4606, -0.3541, -0.1957, -0.0039, 3.4082, -0.392];
  const { world, repeat } = setOut([], { type: 'capsule', radius: 0.35, length: 0.7 }, [0, 0, 0]);
  world.add({ type: 'mesh', vertices: [...floor, ...slope, ...overhang] });
  assert.ok(isStill(repeat(60, [0.0567, -0.0072, -0.0823]).slice(10)));
});

test('it runs off the end of a ramp at any speed', () => {
  everyWay((start) => {
    for (const speed of [0.013, 0.1, 0.37, 1.7, 3]) {
      const moves = start([FLOOR, ramp(1, 30, 2)]).repeat(Math.ceil(6 / speed), [speed, -0.05, 0], STEPS);
      assert.ok(end(moves).x > 5.99, `${speed}: ${end(moves).x}`);
    }
  });
});

test('a ceiling stops a jump, and is among the hits', () => {
  everyWay((start, name) => {
    const { position, grounded, hits } = start([FLOOR, { size: [9, 1, 9], position: [0, 2.5, 0] }]).move([0.1, 5, 0]);
    near(position, [0.1, 2 - SKIN - (name === 'sphere' ? 0.6 : 1.6), 0], 1e-4);
    assert.deepEqual([grounded, hits.map(({ id }) => id)], [false, [2]]);
    near(hits[0].normal, [0, -1, 0]);
  });
});

test('a sloping ceiling does not press it into the floor', () => {
  everyWay((start) => {
    const roof = { size: [20, 1, 9], position: [5, 1.5, 0], rotation: turned([0, 0, 1], -15) };
    const moves = start([FLOOR, roof]).repeat(150, [0.1, -0.01, 0], STEPS).slice(100);
    near(end(moves).y, SKIN, 1e-4);
    assert.ok(isStill(moves) && countInAir(moves) === 0);
  });
});

test('it snaps no farther than it is told, never while rising, and not once it is in the air', () => {
  const options = { snapToGround: 0.3 };
  everyWay((start) => {
    const leaves = (drop) =>
      countInAir(start([slab(-9, 1, 0), slab(1, 9, -drop)]).repeat(40, [0.05, 0, 0], options)) > 0;
    assert.deepEqual([leaves(0.28), leaves(0.45)], [false, true]);
    const { move } = start([FLOOR]);
    for (const [rise, height] of [
      [0.001, 0.001],
      [0.1, 0.101],
      [-0.05, 0.051],
    ]) {
      const { position, grounded } = move([0.1, rise, 0], options);
      near(position.y, SKIN + height);
      assert.equal(grounded, false);
    }
  });
});

test('it gets out of a floor that it starts in, and out of a corner', () => {
  everyWay((start, name) => {
    for (const depth of [0.001, 0.1, name === 'sphere' ? 0.29 : 0.4]) {
      near(start([FLOOR], [0.1, -depth, 0.2]).move([0, 0, 0]).position, [0.1, SKIN, 0.2], 1e-4);
    }
    const { world, move } = start([FLOOR, wall(0.2, 45), wall(0.2, -45)], [0, -0.05, 0]);
    assert.ok(move([0, 0, 0]).grounded);
    assert.equal(world.step().pairs.length, 0);
  });
});

test('set deep in a floor of tiles, it comes out on top', () => {
  const tiles = Array.from({ length: 81 }, (_, i) => ({
    size: [0.5, 1, 0.5],
    position: [(i % 9) / 2 - 2, -0.5, Math.floor(i / 9) / 2 - 2],
  }));
  for (const body of Object.values(BODIES)) {
    const depth = body === BODIES.sphere ? 0.55 : 0.9;
    near(setOut(tiles, body, [0.11, -depth, 0.07]).move([0, -0.05, 0]).position, [0.11, SKIN, 0.07], 1e-4);
  }
});

test('buried where two blocks overlap, it comes out on top', () => {
  const blocks = [-1.5, 1.5].map((x) => ({ size: [4, 4, 4], position: [x, 0, 0] }));
  near(setOut(blocks, sphere(0.3), [0.1, 0.2, 0]).move([0, 0, 0]).position, [0.1, 2.3 + SKIN, 0], 1e-4);
});

test('a capsule set with its middle on a fine mesh comes out on top', () => {
  const { world, move } = setOut([], BODIES.capsule, [0.03, -0.8, 0.02]);
  world.add({ type: 'heightfield', heights: new Float32Array(400), rows: 20, columns: 20, size: [2, 1, 2] });
  near(move([0, 0, 0]).position, [0.03, SKIN, 0.02]);
});

test('no speed takes it through a wall with no thickness', () => {
  everyWay((start) => {
    for (const speed of [1, 50, 1e4]) {
      const { world, move } = start([FLOOR]);
      world.add({ type: 'mesh', vertices: [1, -9, -9, 1, 9, 0, 1, -9, 9] });
      near(move([speed, -0.1, 0], STEPS).position, [0.69, SKIN, 0], 1e-3);
    }
  });
});
