// Large round hulls, in which every point is a corner and many nearly tie for the farthest in any direction.

import { World } from '../../dist/index.js';
import { freeAll, mapValues, newVector } from '../contender.mjs';
import { absenceOf, loadLevel } from '../levels.mjs';
import { raysIn } from '../mesh-rays.mjs';
import { meshWorld } from '../mesh-world.mjs';
import { figure, printTable, progress, timeCells, whole } from '../report.mjs';
import { chosenOr } from '../run.mjs';
import { onASphere } from '../sphere-points.mjs';
import { castersOf } from '../sweepcast.mjs';
import { atMost, lead } from '../targets.mjs';
import { microsecondsEach, roundPace, takeTurns } from '../timing.mjs';
import { probe } from '../watched.mjs';

const SMALL = 1000;
const [LEVEL, LEVEL_LIMIT, LEVEL_RAYS] = ['dungeon.obj', 10, 10_000];
const [GROWTH_LIMIT, GROWTH_QUERIES] = [3, 1000];
const PACE = roundPace(7);

/**
 * A world with one hull of radius 1. Each turn makes as many queries from all round it, and counts the answers.
 * @param {number} size
 * @param {number} queries
 */
function hullWorld(size, queries) {
  const world = new World();
  const hull = world.add({ type: 'convex', points: Float32Array.from(onASphere(size, 1).flat()) });
  // The box is on a layer that the rays leave out.
  const box = world.add({ type: 'box', size: [0.2, 0.2, 0.2], layers: 2 });
  const { cast } = castersOf(world, { mask: 1 });
  const spots = onASphere(queries, 2);
  const rays = Float32Array.from(spots.flatMap(([x, y, z]) => [3 * x, 3 * y, 3 * z, -x, -y, -z]));
  const contact = { normal: newVector(), depth: 0, pointA: newVector(), pointB: newVector() };
  return {
    ray: () => cast(rays),
    contact() {
      let contacts = 0;
      for (const spot of spots) {
        world.setTransform(box, spot);
        if (world.contact(hull, box, contact)) contacts++;
      }
      return contacts;
    },
    free: () => world.dispose(),
  };
}

async function againstLevel() {
  progress(`hulls: against ${LEVEL}`);
  const geometry = await loadLevel(LEVEL);
  const [level, hull] = [meshWorld(geometry), hullWorld(SMALL, LEVEL_RAYS)];
  const rays = raysIn(geometry, LEVEL_RAYS);
  const timings = microsecondsEach(takeTurns({ Base: () => level.cast(rays), Case: hull.ray }, PACE), LEVEL_RAYS);
  freeAll({ level, hull });
  const work = `A ray at a hull of ${whole(SMALL)} points, against a ray in \`${LEVEL}\``;
  return { work, limit: LEVEL_LIMIT, timings };
}

/** @param {number} large */
function againstSmall(large) {
  progress(`hulls: ${whole(large)}`);
  const worlds = { Base: hullWorld(SMALL, GROWTH_QUERIES), Case: hullWorld(large, GROWTH_QUERIES) };
  const rows = /** @type {const} */ (['ray', 'contact']).map((query) => {
    const turns = mapValues(worlds, (world) => world[query]);
    const work = `A ${query} at a hull of ${whole(large)} points, against one of ${whole(SMALL)}`;
    return { work, limit: GROWTH_LIMIT, timings: microsecondsEach(takeTurns(turns, PACE), GROWTH_QUERIES) };
  });
  freeAll(worlds);
  return rows;
}

/** @param {number} size */
function buildCells(size) {
  const { milliseconds, megabytes } = probe('hull-probe.mjs', size);
  return { Points: whole(size), 'Building it, ms': figure(milliseconds), "The module's memory, MB": figure(megabytes) };
}

/** @type {import('../run.mjs').Section} */
export async function run({ sizes }) {
  const rows = [];
  if (absenceOf(LEVEL)) console.log(`Skipped a level: ${absenceOf(LEVEL)}.\n`);
  else rows.push(await againstLevel());
  rows.push(...chosenOr(sizes, [100_000]).flatMap(againstSmall));
  printTable(
    '## Queries at a hull\n\nIn microseconds a query. The base is what a case is set against.',
    rows.map(({ work, timings }) => ({ Work: work, ...timeCells(timings) })),
  );
  printTable('## Building a hull', chosenOr(sizes, [SMALL, 10_000, 100_000]).map(buildCells));
  return { verdicts: rows.map(({ work, limit, timings }) => atMost(work, limit, lead(timings, 'Case', 'Base'))) };
}
