// The shapes that games use, moving as `swarm` does: against its bare spheres and boxes, and against the peers.

import { freeAll, mapValues } from '../contender.mjs';
import { parry } from '../peers/parry.mjs';
import { rapier } from '../peers/rapier.mjs';
import { raceRays, reportRays } from '../ray-race.mjs';
import { printTable, progress, raceCells, timeCells, times, whole } from '../report.mjs';
import { chosenOr } from '../run.mjs';
import { scene } from '../scenes.mjs';
import { boxMeshes, capsules, cylinders, hulls } from '../swarm-shapes.mjs';
import { sweepcast, sweepcastWithContacts } from '../sweepcast.mjs';
import { atMost, lead } from '../targets.mjs';
import { framePace, mean, race, takeTurns } from '../timing.mjs';

/**
 * @import { Caster, Contender, Stage } from '../contender.mjs'
 *
 * @typedef {object} Work
 * @property {string} name
 * @property {number} limit The most time that a frame may take, as a multiple of the bare frame.
 * @property {import('../swarm-shapes.mjs').Shaper} shapesOf
 * @property {(stage: Stage) => Contender} [enter]
 * @property {Record<string, (stage: Stage) => Contender & Caster>} [peers]
 */

/** @type {Work[]} */
const WORKS = [
  { name: 'Capsules with an offset', limit: 1.3, shapesOf: capsules, peers: { parry, Rapier: rapier } },
  { name: 'Hulls of 16 points', limit: 2.5, shapesOf: hulls, peers: { parry, Rapier: rapier } },
  { name: 'Cylinders', limit: 3, shapesOf: cylinders, peers: { Rapier: rapier } },
  {
    name: 'Spheres and boxes, with `contacts` for every pair',
    limit: 1.8,
    shapesOf: ({ shapes }) => shapes,
    enter: sweepcastWithContacts,
  },
  { name: 'Meshes of 12 triangles', limit: 12, shapesOf: boxMeshes },
];

/** Short, since Rapier is slow. It ends on a frame in which parry rebuilds its tree, so that its rays are fastest. */
const PEER_PACE = { warmUp: 16, blocks: 5, blockLength: 16 };
const RAYS = 10_000;
const RAY_LEADS = { raycast: 1.5, raycastMany: 1.5 };

/**
 * The peers have a race of their own, or they would empty the processor's caches for only one of these two.
 * @param {Work} work
 * @param {number} size
 */
function raceBare({ name, limit, shapesOf, enter = sweepcast }, size) {
  progress(`shapes: ${name}, ${whole(size)}`);
  const swarm = scene('swarm', size);
  const contenders = { Bare: sweepcast(swarm), Shaped: enter({ ...swarm, shapes: shapesOf(swarm) }) };
  const turns = mapValues(contenders, ({ frame }) => frame);
  const timings = takeTurns(turns, framePace(size), swarm.advance);
  freeAll(contenders);
  return { name, limit, timings };
}

/**
 * Rays are raced only where parry takes part, since their target is set against it.
 * @param {Work} work
 * @param {number} size
 */
function racePeers({ name, shapesOf, peers = {} }, size) {
  progress(`shapes: ${name}, ${whole(size)}, against the peers`);
  const swarm = scene('swarm', size);
  const stage = { ...swarm, shapes: shapesOf(swarm) };
  const [ours, theirs] = [sweepcast(stage), mapValues(peers, (enter) => enter(stage))];
  const turns = mapValues({ Sweepcast: ours, ...theirs }, ({ frame }) => frame);
  const frames = race(turns, PEER_PACE, swarm.advance);
  const rays = 'parry' in theirs ? raceRays(swarm.rays(RAYS), ours, theirs) : undefined;
  freeAll({ ours, ...theirs });
  return { name, frames, rays };
}

/** @param {number} size */
function judgeFrames(size) {
  const rows = WORKS.map((work) => raceBare(work, size));
  printTable(
    `## A frame of ${whole(size)}, by shape\n\nIn milliseconds, against the bare spheres and boxes of \`swarm\`.`,
    rows.map(({ name, limit, timings }) => ({
      Colliders: name,
      'Bare pairs': whole(mean(timings.Bare.counts)),
      Pairs: whole(mean(timings.Shaped.counts)),
      ...timeCells(timings),
      Target: times(limit),
    })),
  );
  return rows.map(({ name, limit, timings }) =>
    atMost(`${name}: a frame of ${whole(size)}, against bare`, limit, lead(timings, 'Shaped', 'Bare')),
  );
}

/** @param {number} size */
function judgePeers(size) {
  const rows = WORKS.filter(({ peers }) => peers).map((work) => racePeers(work, size));
  printTable(
    '## Those shapes beside the peers\n\nIn milliseconds a frame. In brackets, how many times as long as Sweepcast.',
    rows.map(({ name, frames }) => ({
      Colliders: name,
      Pairs: whole(mean(frames.Sweepcast.counts)),
      ...raceCells(frames),
    })),
  );
  const rayRows = rows.flatMap(({ name, rays }) => (rays ? [{ name, timings: rays }] : []));
  return reportRays(`Rays among ${whole(size)} capsules or hulls`, rayRows, 'parry', RAY_LEADS);
}

/** @type {import('../run.mjs').Section} */
export function run({ sizes }) {
  return { verdicts: chosenOr(sizes, [10_000]).flatMap((size) => [...judgeFrames(size), ...judgePeers(size)]) };
}
