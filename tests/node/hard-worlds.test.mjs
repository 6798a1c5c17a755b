// The benchmark's hard worlds, small enough for brute force.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { intersects } from 'sweepcast';
import { HARD_WORLDS, hardWorld } from '../../bench/hard-worlds.mjs';
import { sweepcast } from '../../bench/sweepcast.mjs';

const SEED = 11;

/** Each collider, with the radius of a ball that holds it and, amply, its tolerance. */
function collidersOf({ shapes, positions, rotations }) {
  return shapes.map((shape, i) => {
    const position = [...positions.subarray(3 * i, 3 * i + 3)];
    const reach = 1.01 * (shape.radius ?? Math.hypot(...shape.size) / 2) + 1e-6 * Math.hypot(...position);
    return { placed: { ...shape, position, rotation: rotations.subarray(4 * i, 4 * i + 4) }, position, reach };
  });
}

function mayTouch({ position: p, reach: first }, { position: q, reach: second }) {
  return (p[0] - q[0]) ** 2 + (p[1] - q[1]) ** 2 + (p[2] - q[2]) ** 2 <= (first + second) ** 2;
}

function bruteForce(stage, ids) {
  const colliders = collidersOf(stage);
  const pairs = [];
  for (const [i, a] of colliders.entries()) {
    for (let j = i + 1; j < colliders.length; j++) {
      if (mayTouch(a, colliders[j]) && intersects(a.placed, colliders[j].placed)) pairs.push(ids[i], ids[j]);
    }
  }
  return Uint32Array.from(pairs);
}

for (const [name, { most }] of Object.entries(HARD_WORLDS)) {
  test(`${name}, seed ${SEED}: the pairs of brute force, before and after it moves`, () => {
    const stage = hardWorld(name, most ? 200 : 2000, SEED);
    const { world, ids, frame, free } = sweepcast(stage);
    for (const frames of [0, 7]) {
      for (let i = 0; i < frames; i++) {
        stage.advance();
        frame();
      }
      const expected = bruteForce(stage, ids);
      assert.ok(expected.length > 0);
      assert.deepEqual(world.step().pairs, expected);
    }
    free();
  });
}
