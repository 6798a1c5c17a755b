// Each hard world takes turns with `swarm`, and the two are compared by their time for each collider and pair.

import { SweepcastError } from '../../dist/index.js';
import { freeAll } from '../contender.mjs';
import { HARD_WORLDS, hardWorld, worldNames } from '../hard-worlds.mjs';
import { beside, figure, printTable, progress, whole } from '../report.mjs';
import { chosenOr } from '../run.mjs';
import { scene } from '../scenes.mjs';
import { sweepcast } from '../sweepcast.mjs';
import { atMost } from '../targets.mjs';
import { framePace, mean, roundPace, takeTurns } from '../timing.mjs';

const LIMIT = 3;
/** Above the default, which would refuse the pool's 12 million. */
const MAX_PAIRS = 2 ** 24;

/**
 * @param {import('../../dist/index.js').World} world
 * @param {import('../contender.mjs').Shape} shape
 */
function checkRefused(world, shape) {
  try {
    world.add(shape);
  } catch (error) {
    if (error instanceof SweepcastError) return;
    throw error;
  }
  throw new Error(`${JSON.stringify(shape)} was not refused`);
}

/** @type {(timing: import('../timing.mjs').Timing, colliders: number) => number} */
const nanosecondsEach = ({ time, counts }, colliders) => (1e6 * time) / (colliders + mean(counts));

/**
 * @param {string} name
 * @param {number} size
 */
function raceWorld(name, size) {
  const { most, refused } = HARD_WORLDS[name];
  const count = Math.min(size, most ?? size);
  progress(`worlds: ${name}, ${whole(count)}`);
  const [stage, swarm] = [hardWorld(name, count), scene('swarm', size)];
  const [hard, easy] = [sweepcast(stage, { maxPairs: MAX_PAIRS }), sweepcast(swarm)];
  if (refused) checkRefused(hard.world, refused);
  const timings = takeTurns({ hard: hard.frame, easy: easy.frame }, most ? roundPace(5) : framePace(size), () => {
    stage.advance();
    swarm.advance();
  });
  freeAll({ hard, easy });
  const [cost, base] = [nanosecondsEach(timings.hard, count), nanosecondsEach(timings.easy, size)];
  return { name, count, timing: timings.hard, cost, base };
}

/** @param {ReturnType<typeof raceWorld>} row */
function cellsOf({ name, count, timing, cost, base }) {
  return {
    World: name,
    'What it is': HARD_WORLDS[name].about,
    Colliders: whole(count),
    Pairs: whole(mean(timing.counts)),
    'Frame, ms': figure(timing.time),
    '99th percentile': figure(timing.p99),
    'swarm, ns': figure(base),
    'World, ns': beside(cost, base),
  };
}

/** @type {import('../run.mjs').Section} */
export function run({ worlds, sizes }) {
  const rows = chosenOr(sizes, [100_000]).flatMap((size) =>
    chosenOr(worlds, worldNames).map((name) => raceWorld(name, size)),
  );
  printTable('## Hard worlds\n\nThe nanoseconds are for each collider and pair.', rows.map(cellsOf));
  const verdicts = rows
    .filter(({ name }) => !HARD_WORLDS[name].most)
    .map(({ name, count, cost, base }) =>
      atMost(`The world ${name} of ${whole(count)}, against swarm`, LIMIT, cost / base),
    );
  return { verdicts };
}
