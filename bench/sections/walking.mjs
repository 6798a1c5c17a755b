// Characters: in the real levels against other controllers, with other bodies, and in crowds.

import { PlaneGeometry } from 'three';
import { boulderYard } from '../boulders.mjs';
import { freeAll, mapValues } from '../contender.mjs';
import { absenceOf, loadLevelToWalk, RAY_LEVELS } from '../levels.mjs';
import { joltController } from '../peers/jolt-controller.mjs';
import { rapierController } from '../peers/rapier-controller.mjs';
import { figure, printTable, progress, raceCells, timeCells, whole } from '../report.mjs';
import { chosenOr } from '../run.mjs';
import { atLeast, atMost, lead } from '../targets.mjs';
import { mean, microsecondsEach, takeTurns } from '../timing.mjs';
import { CAPSULE, crowd, oneByOne, startsIn, sweepcastController } from '../walkers.mjs';

/**
 * @import { BufferGeometry } from 'three'
 * @import { Controller } from '../walkers.mjs'
 * @typedef {{ name: string, timings: Record<string, import('../timing.mjs').Timing> }} Row
 */

const [WALKERS, THRONG, SPAWNED] = [1000, 3000, 100];
const SPEED = 5;
const JUDGED_LEVELS = ['dungeon.obj', 'pandora.obj'];
const PACE = { warmUp: 60, blocks: 7, blockLength: 16 };

const [WIDTH, HEIGHT] = [2 * CAPSULE.radius, CAPSULE.length + 2 * CAPSULE.radius];
/** @type {Record<string, import('../../dist/index.js').Shape>} */
const BODIES = {
  Capsule: CAPSULE,
  Box: { type: 'box', size: [WIDTH, HEIGHT, WIDTH] },
  Cylinder: { type: 'cylinder', radius: CAPSULE.radius, height: HEIGHT },
};

/**
 * The controllers' paths part at the first wall, so there is no answer that all must give.
 * @param {string} name
 * @param {Record<string, Controller>} controllers
 * @param {ReturnType<typeof startsIn>} level
 * @returns {Row}
 */
function raceIn(name, controllers, level) {
  progress(`walking: ${name}`);
  const turns = mapValues(controllers, (controller) => crowd(controller, level, () => SPEED));
  const timings = microsecondsEach(takeTurns(turns, PACE), level.starts.length);
  freeAll(controllers);
  return { name, timings };
}

/** @type {(name: string, geometry: BufferGeometry) => Row} */
function raceControllers(name, geometry) {
  const single = sweepcastController(geometry, WALKERS);
  const controllers = {
    Sweepcast: sweepcastController(geometry, WALKERS),
    'By `move`': { ...single, moveAll: oneByOne(WALKERS, single.move) },
    Rapier: rapierController(geometry, WALKERS),
    Jolt: joltController(geometry, WALKERS),
  };
  return raceIn(name, controllers, startsIn(geometry, WALKERS));
}

/** @type {(name: string, geometry: BufferGeometry) => Row} */
function raceBodies(name, geometry) {
  const controllers = mapValues(BODIES, (shape) => sweepcastController(geometry, WALKERS, { shape }));
  return raceIn(name, controllers, startsIn(geometry, WALKERS));
}

/**
 * The milliseconds of a frame in which all block one another.
 * @type {(name: string, geometry: BufferGeometry) => number}
 */
function timeThrong(name, geometry) {
  const controllers = { Sweepcast: sweepcastController(geometry, THRONG, { meet: true }) };
  return (raceIn(name, controllers, startsIn(geometry, THRONG, true)).timings.Sweepcast.time * THRONG) / 1000;
}

/**
 * The first ten frames after a spawn at one point, against the same after a spawn in a row.
 * @param {string} name
 * @returns {Row}
 */
function raceSpawns(name) {
  const floor = new PlaneGeometry(4 * SPAWNED, 4 * SPAWNED).rotateX(-Math.PI / 2);
  const fall = Float32Array.from({ length: 3 * SPAWNED }, (_, i) => (i % 3 === 1 ? -0.005 : 0));
  const controllers = mapValues({ Apart: 1, 'At one point': 0 }, (spacing) => ({
    ...sweepcastController(floor, SPAWNED, { shape: BODIES[name], meet: true }),
    spacing,
  }));
  const turns = mapValues(controllers, ({ place, moveAll, spacing }) => () => {
    for (let i = 0; i < SPAWNED; i++) place(i, { x: i * spacing, y: HEIGHT / 2 + 0.01, z: 0 });
    for (let frame = 0; frame < 10; frame++) moveAll(fall);
    return SPAWNED;
  });
  const timings = microsecondsEach(takeTurns(turns, { warmUp: 10, blocks: 9, blockLength: 2 }), 10 * SPAWNED);
  freeAll(controllers);
  return { name, timings };
}

/** @param {Row} row */
function cellsOf({ name, timings }) {
  const standing = Object.values(timings).map(({ counts }) => whole(mean(counts)));
  return { Where: name, ...raceCells(timings), 'On the ground': standing.join(' / ') };
}

/** @type {import('../run.mjs').Section} */
export async function run({ levels }) {
  /** @type {[Row[], Row[], import('../targets.mjs').Verdict[]]} */
  const [controllers, bodies, verdicts] = [[], [], []];
  for (const level of chosenOr(levels, RAY_LEVELS)) {
    if (absenceOf(level)) {
      console.log(`Skipped a level: ${absenceOf(level)}.\n`);
      continue;
    }
    const [name, geometry] = [`\`${level}\``, await loadLevelToWalk(level)];
    const row = raceControllers(name, geometry);
    controllers.push(row);
    if (!JUDGED_LEVELS.includes(level)) continue;
    bodies.push(raceBodies(name, geometry));
    verdicts.push(
      atLeast(`\`moveMany\` in ${name}, against Rapier`, 20, lead(row.timings, 'Rapier')),
      atMost(
        `${whole(THRONG)} that block one another in ${name}`,
        16,
        timeThrong(name, geometry),
        (ms) => `${figure(ms)} ms`,
      ),
    );
  }
  bodies.push(raceBodies('boulders of 50,000 triangles', boulderYard()));
  const spawns = Object.keys(BODIES).map(raceSpawns);

  const key = 'In microseconds a move; the percentiles are of whole frames.';
  printTable(`## Walking\n\n${whole(WALKERS)} capsules walk, fall and jump. ${key}`, controllers.map(cellsOf));
  printTable('The same by `moveMany`, with each body.', bodies.map(cellsOf));
  printTable(
    `The first ten frames after ${SPAWNED} have spawned.`,
    spawns.map(({ name, timings }) => ({ Body: name, ...timeCells(timings) })),
  );
  for (const { name, timings } of bodies) {
    verdicts.push(
      atMost(`A box against a capsule, in ${name}`, 2, lead(timings, 'Box', 'Capsule')),
      atMost(`A cylinder against a capsule, in ${name}`, 3, lead(timings, 'Cylinder', 'Capsule')),
    );
  }
  const dearest = Math.max(...spawns.map(({ timings }) => lead(timings, 'At one point', 'Apart')));
  return { verdicts: [...verdicts, atMost(`${SPAWNED} at one point against ${SPAWNED} apart, at worst`, 10, dearest)] };
}
