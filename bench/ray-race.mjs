// Both of Sweepcast's ways to cast rays, against peers that take one call a ray.

import { mapValues } from './contender.mjs';
import { figure, percentileCell, printTable, times } from './report.mjs';
import { atLeastInAll, lead } from './targets.mjs';
import { microsecondsEach, race, roundPace } from './timing.mjs';

/** @typedef {Pick<import('./run.mjs').Row, 'name' | 'timings'>} RayRow */

const WAYS = ['raycast', 'raycastMany'];

/**
 * @param {Float32Array} rays
 * @param {ReturnType<typeof import('./sweepcast.mjs').castersOf>} ours
 * @param {Record<string, import('./contender.mjs').Caster>} peers
 */
export function raceRays(rays, ours, peers) {
  const casts = { raycast: ours.cast, raycastMany: ours.castMany, ...mapValues(peers, ({ cast }) => cast) };
  const turns = mapValues(casts, (cast) => () => cast(rays));
  return microsecondsEach(race(turns, roundPace(9, 3)), rays.length / 6);
}

/** @param {RayRow} row */
function cellsOf({ name, timings }) {
  const cells = Object.entries(timings).map(([contender, { time }]) => {
    const leads = WAYS.map((way) => times(lead(timings, contender, way))).join(', ');
    return [contender, WAYS.includes(contender) ? figure(time) : `${figure(time)} (${leads})`];
  });
  return { Where: name, ...Object.fromEntries(cells), ...percentileCell(timings) };
}

/**
 * Prints the rows, and judges them against one peer.
 * @param {string} work
 * @param {RayRow[]} rows
 * @param {string} peer
 * @param {{ raycast: number, raycastMany: number }} leads
 */
export function reportRays(work, rows, peer, leads) {
  const key = 'In brackets, how many times as long as `raycast` with `out`, and as `raycastMany`.';
  printTable(`## ${work}\n\nIn microseconds a ray; the percentiles are of whole rounds. ${key}`, rows.map(cellsOf));
  return Object.entries(leads).map(([way, limit]) =>
    atLeastInAll(`${work}, \`${way}\` against ${peer}`, limit, rows, ({ timings }) => lead(timings, peer, way)),
  );
}
