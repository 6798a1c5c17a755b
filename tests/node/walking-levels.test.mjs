// A crowd in four real levels. The levels are not in this repository; see docs/development.md.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Vector3 } from 'three';
import { absenceOf, LEVELS, loadLevel } from '../../bench/levels.mjs';
import { crowd, GAIT, oneByOne, startsIn, sweepcastController } from '../../bench/walkers.mjs';
import { Surveyor } from '../support/surveyor.mjs';

const [WALKERS, FRAMES] = [200, 2000];
const SPEEDS = [0.3, 2, 5, 10, 50];

/** A controller that has each of its moves judged. */
function surveyed({ place, move }, surveyor, faults) {
  const places = [];
  return {
    place(walker, position) {
      place(walker, position);
      places[walker] = new Vector3().copy(position);
    },
    moveAll: oneByOne(WALKERS, (walker, by) => {
      const wish = new Vector3().copy(by);
      const outcome = move(walker, wish);
      const fault = surveyor.fault(places[walker], wish, outcome);
      if (fault) faults.push(JSON.stringify({ fault, from: places[walker], wish, ...outcome }));
      places[walker].copy(outcome.position);
      return outcome;
    }),
  };
}

for (const name of LEVELS) {
  test(`capsules walk, fall and jump in ${name}`, { skip: absenceOf(name) }, async (t) => {
    const geometry = await loadLevel(name);
    const [surveyor, faults] = [new Surveyor(geometry), []];
    const controller = surveyed(sweepcastController(geometry, WALKERS), surveyor, faults);
    const frame = crowd(controller, startsIn(geometry, WALKERS), (walker) => SPEEDS[walker % SPEEDS.length]);
    for (let i = 0; i < FRAMES; i++) frame();
    t.diagnostic(`moves judged: ${JSON.stringify(surveyor.judged)}`);
    assert.deepEqual(faults.slice(0, 3), [], `${faults.length} moves are wrong`);
    assert.ok(surveyor.judged.open > 1000);
  });
}

test('capsules that push on into the rubble of dungeon.obj never step back', {
  skip: absenceOf('dungeon.obj'),
}, async () => {
  const geometry = await loadLevel('dungeon.obj');
  const { world, place } = sweepcastController(geometry, 1);
  const walker = world.ids().at(-1);
  for (const [i, start] of startsIn(geometry, 300).starts.entries()) {
    const heading = new Vector3(Math.cos(i), 0, Math.sin(i));
    const wish = heading
      .clone()
      .multiplyScalar([0.1, 0.4][i % 2])
      .setY(-0.05);
    place(0, start);
    const moves = Array.from({ length: 150 }, () => world.move(walker, wish, i % 3 ? GAIT : {}));
    const isBack = (move, frame) =>
      move.grounded && moves[frame].grounded && heading.dot(move.position) < heading.dot(moves[frame].position) - 1e-4;
    assert.equal(moves.slice(1).findIndex(isBack), -1, `walker ${i}`);
  }
});
