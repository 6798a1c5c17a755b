// A crowd of characters in the real levels, against Rapier's controller.

import { freeAll, mapValues } from '../contender.mjs';
import { absenceOf, LEVELS, loadLevel } from '../levels.mjs';
import { rapierController } from '../peers/rapier-controller.mjs';
import { printTable, progress, raceCells, whole } from '../report.mjs';
import { chosenOr } from '../run.mjs';
import { atLeast, lead } from '../targets.mjs';
import { mean, microsecondsEach, takeTurns } from '../timing.mjs';
import { crowd, startsIn, sweepcastController } from '../walkers.mjs';

const WALKERS = 500;
const SPEED = 5;
const [JUDGED_LEVEL, LEAD] = ['dungeon.obj', 5];
const PACE = { warmUp: 60, blocks: 15, blockLength: 16 };

/** @param {string} name */
async function raceLevel(name) {
  progress(`walking: ${name}`);
  const geometry = await loadLevel(name);
  const level = startsIn(geometry, WALKERS);
  const controllers = {
    Sweepcast: sweepcastController(geometry, WALKERS),
    Rapier: rapierController(geometry, WALKERS),
  };
  // Their paths part at the first wall, so there is no answer that both must give.
  const turns = mapValues(controllers, (controller) => crowd(controller, level, () => SPEED));
  const timings = microsecondsEach(takeTurns(turns, PACE), WALKERS);
  freeAll(controllers);
  return { name: `\`${name}\``, timings };
}

/** @param {Awaited<ReturnType<typeof raceLevel>>} row */
function cellsOf({ name, timings }) {
  const standing = Object.values(timings).map(({ counts }) => whole(mean(counts)));
  return { Where: name, ...raceCells(timings), 'On the ground': standing.join(' / ') };
}

/** @type {import('../run.mjs').Section} */
export async function run({ levels }) {
  const rows = [];
  for (const name of chosenOr(levels, LEVELS)) {
    if (absenceOf(name)) console.log(`Skipped a level: ${absenceOf(name)}.\n`);
    else rows.push(await raceLevel(name));
  }
  const key = 'In microseconds a move; the percentiles are of whole frames.';
  printTable(`## Walking\n\n${WALKERS} capsules walk, fall and jump. ${key}`, rows.map(cellsOf));
  const judged = rows.filter(({ name }) => name.includes(JUDGED_LEVEL));
  return {
    verdicts: judged.map(({ name, timings }) =>
      atLeast(`\`move\` in ${name}, against Rapier`, LEAD, lead(timings, 'Rapier')),
    ),
  };
}
