// A crowd in four real levels. The levels are not in this repository; see docs/development.md.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Vector3 } from 'three';
import { absenceOf, LEVELS, loadLevel } from '../../bench/levels.mjs';
import { crowd, startsIn, sweepcastController } from '../../bench/walkers.mjs';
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
    move(walker, wish) {
      const outcome = move(walker, wish);
      const fault = surveyor.fault(places[walker], wish, outcome);
      if (fault) faults.push(JSON.stringify({ fault, from: places[walker], wish, ...outcome }));
      places[walker].copy(outcome.position);
      return outcome;
    },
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
