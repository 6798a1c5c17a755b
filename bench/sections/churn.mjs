// Adding and removing colliders, against Rapier. Nothing else moves, or the lead in frames would hide the cost.

import { freeAll, mapValues } from '../contender.mjs';
import { rapier } from '../peers/rapier.mjs';
import { printTable, progress, raceCells, whole } from '../report.mjs';
import { chosenOr } from '../run.mjs';
import { scene } from '../scenes.mjs';
import { sweepcast } from '../sweepcast.mjs';
import { atLeast, lead } from '../targets.mjs';
import { checkAgreement, framePace, race, roundPace, takeTurns } from '../timing.mjs';
import { turnover } from '../turnover.mjs';

/** @import { Stage } from '../contender.mjs' */

const ENTRANTS = { Sweepcast: sweepcast, Rapier: rapier };
const LEAD = 5;

/**
 * The first step is off the clock. It only shows that the worlds are alike.
 * @param {Stage} stage
 */
function raceAdding(stage) {
  /** @type {{ frame: () => number, step: () => number, free: () => void }[]} */
  const filled = [];
  const turns = mapValues(ENTRANTS, (enter) => () => filled.push(enter(stage)));
  const compareAndFree = () => {
    const [ours, theirs] = filled.splice(0);
    if (!ours) return;
    checkAgreement(mapValues({ Sweepcast: ours, Rapier: theirs }, ({ step }) => ({ counts: [step()] })));
    freeAll({ ours, theirs });
  };
  const timings = takeTurns(turns, roundPace(11, 4), compareAndFree);
  compareAndFree();
  return timings;
}

/** @param {Stage} stage */
function raceTurnover(stage) {
  const contenders = mapValues(ENTRANTS, (enter) => enter(stage));
  const { draw, replaceAndStep } = turnover(stage);
  const turns = mapValues(contenders, (contender) => () => replaceAndStep(contender));
  const timings = race(turns, framePace(stage.moving), draw);
  freeAll(contenders);
  return timings;
}

/** @param {number} size */
function raceSize(size) {
  progress(`churn: ${whole(size)}`);
  const stage = scene('swarm', size);
  return [
    { work: `Adding ${whole(size)} colliders`, timings: raceAdding(stage) },
    { work: `Removing and adding ${whole(size / 10)} of ${whole(size)}, and a step`, timings: raceTurnover(stage) },
  ];
}

/** @type {import('../run.mjs').Section} */
export function run({ sizes }) {
  const rows = chosenOr(sizes, [10_000]).flatMap(raceSize);
  printTable(
    '## Adding and removing\n\nIn milliseconds.',
    rows.map(({ work, timings }) => ({ Work: work, ...raceCells(timings) })),
  );
  return {
    verdicts: rows.map(({ work, timings }) => atLeast(`${work}, against Rapier`, LEAD, lead(timings, 'Rapier'))),
  };
}
