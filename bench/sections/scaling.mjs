// Sweepcast against itself: work that should cost little more in a large world, or with a query added, and frames
// that should take about as long as one another.

import { PerspectiveCamera } from 'three';
import { copyVector, freeAll, mapValues, newVector } from '../contender.mjs';
import { beside, figure, printTable, progress, raceCells, whole } from '../report.mjs';
import { chosenOr } from '../run.mjs';
import { random, scene, stillSwarm } from '../scenes.mjs';
import { sweepcast } from '../sweepcast.mjs';
import { atMost, lead } from '../targets.mjs';
import { framePace, microsecondsEach, race, roundPace, takeTurns } from '../timing.mjs';

const SMALL = 1000;
const DYNAMICS = 100;
const MOVES_IN_A_TURN = 1000;
const VIEWPORT = { width: 1280, height: 720 };

const STEADY_FRAMES = 3000;
/** With blocks of one frame, a timing's figure is the plain median. */
const STEADY_PACE = roundPace(STEADY_FRAMES, 100);
const STEADY_LIMIT = 2;
const STEADY_DYNAMICS = 1000;
const STATICS_MOVED = 10;

/** @param {number} large */
function amongStatics(large) {
  const stages = { Base: stillSwarm(DYNAMICS, SMALL), Case: stillSwarm(DYNAMICS, large) };
  const contenders = mapValues(stages, (stage) => sweepcast(stage));
  const turns = mapValues(contenders, ({ frame }) => frame);
  const timings = takeTurns(turns, framePace(DYNAMICS), () => {
    for (const { advance } of Object.values(stages)) advance();
  });
  freeAll(contenders);
  const work = `${DYNAMICS} dynamics among ${whole(large)} statics, against among ${whole(SMALL)}`;
  return { work, limit: 3, timings: microsecondsEach(timings, 1) };
}

/**
 * Sees the whole of a swarm, from outside.
 * @param {number} size
 */
function cameraFor(size) {
  const distance = 4 * Math.cbrt(size);
  const camera = new PerspectiveCamera(50, VIEWPORT.width / VIEWPORT.height, 0.1, 4 * distance);
  camera.position.set(0.3 * distance, 0.4 * distance, distance);
  camera.lookAt(0, 0, 0);
  camera.updateMatrixWorld();
  return { view: camera.matrixWorldInverse, projection: camera.projectionMatrix, viewport: VIEWPORT };
}

/** @param {number} size */
function withPick(size) {
  const stage = scene('swarm', size);
  const [plain, picking] = [sweepcast(stage), sweepcast(stage)];
  const [camera, next] = [cameraFor(size), random(4)];
  const frameAndPick = () => {
    const pairs = picking.frame();
    picking.world.pick((0.4 + 0.2 * next()) * VIEWPORT.width, (0.3 + 0.4 * next()) * VIEWPORT.height, camera);
    return pairs;
  };
  // With no slow peer to wait for, there is time for the many blocks that so small a difference needs.
  const timings = race({ Base: plain.frame, Case: frameAndPick }, framePace(size / 10), stage.advance);
  freeAll({ plain, picking });
  const work = `A frame of ${whole(size)} and a pick, against the frame alone`;
  return { work, limit: 1.15, timings: microsecondsEach(timings, 1) };
}

/**
 * Its turn nudges a random collider and casts a ray, many times over, with no step between.
 * @param {number} size
 */
function moverAndCaster(size) {
  const stage = scene('swarm', size);
  const { world, ids, step, cast, free } = sweepcast(stage);
  const rays = stage.rays(MOVES_IN_A_TURN);
  const singleRays = Array.from({ length: MOVES_IN_A_TURN }, (_, i) => rays.subarray(6 * i, 6 * i + 6));
  const [position, next] = [newVector(), random(5)];
  step();
  const frame = () => {
    let hits = 0;
    for (const ray of singleRays) {
      const i = Math.floor(next() * size);
      copyVector(position, stage.positions, 3 * i);
      position.x += next() - 0.5;
      world.setTransform(ids[i], position);
      hits += cast(ray);
    }
    return hits;
  };
  return { frame, free };
}

/** @param {number} large */
function moveOneCastOne(large) {
  const contenders = { Base: moverAndCaster(SMALL), Case: moverAndCaster(large) };
  const turns = mapValues(contenders, ({ frame }) => frame);
  const timings = takeTurns(turns, { warmUp: 16, blocks: 9, blockLength: 16 });
  freeAll(contenders);
  const work = `Moving one collider and casting one ray among ${whole(large)}, against among ${whole(SMALL)}`;
  return { work, limit: 4, timings: microsecondsEach(timings, MOVES_IN_A_TURN) };
}

/** @param {number} size */
function steadySwarm(size) {
  const stage = scene('swarm', size);
  const { frame, free } = sweepcast(stage);
  const timings = takeTurns({ frame }, STEADY_PACE, stage.advance);
  free();
  return { work: `A swarm of ${whole(size)}`, timing: timings.frame };
}

/**
 * In each frame, a few random statics jump to random places anywhere in the world.
 * @param {number} statics
 */
function steadyAmongMovedStatics(statics) {
  const stage = stillSwarm(STEADY_DYNAMICS, statics);
  const { world, frame, free } = sweepcast(stage);
  const staticIds = world.ids().subarray(stage.moving);
  // The origins of a scene's rays are spread evenly through it.
  const rays = stage.rays(STATICS_MOVED * (STEADY_PACE.warmUp + STEADY_FRAMES));
  const [position, next] = [newVector(), random(6)];
  let moves = 0;
  const moveAndFrame = () => {
    for (let i = 0; i < STATICS_MOVED; i++) {
      copyVector(position, rays, 6 * moves++);
      world.setTransform(staticIds[Math.floor(next() * statics)], position);
    }
    return frame();
  };
  const timings = takeTurns({ moveAndFrame }, STEADY_PACE, stage.advance);
  free();
  const among = `${whole(STEADY_DYNAMICS)} dynamics among ${whole(statics)} statics`;
  return { work: `${among}, of which ${STATICS_MOVED} move far in each frame`, timing: timings.moveAndFrame };
}

const CASES = [
  { name: 'among statics', measure: amongStatics, usualSizes: [100_000] },
  { name: 'a frame and a pick', measure: withPick, usualSizes: [10_000, 100_000] },
  { name: 'move one, cast one', measure: moveOneCastOne, usualSizes: [100_000] },
];

const STEADY_CASES = [
  { name: 'a steady swarm', measure: steadySwarm, usualSizes: [10_000] },
  { name: 'moved statics', measure: steadyAmongMovedStatics, usualSizes: [100_000] },
];

/**
 * @template Row
 * @param {{ name: string, measure: (size: number) => Row, usualSizes: number[] }[]} cases
 * @param {number[]} sizes
 */
function measureAll(cases, sizes) {
  return cases.flatMap(({ name, measure, usualSizes }) =>
    chosenOr(sizes, usualSizes).map((size) => {
      progress(`scaling: ${name}, ${whole(size)}`);
      return measure(size);
    }),
  );
}

/** @param {number[]} sizes */
function judgeScaling(sizes) {
  const rows = measureAll(CASES, sizes);
  printTable(
    '## Scaling\n\nIn microseconds. The base is what a case is set against.',
    rows.map(({ work, timings }) => ({ Work: work, ...raceCells(timings) })),
  );
  return rows.map(({ work, limit, timings }) => atMost(work, limit, lead(timings, 'Case', 'Base')));
}

/** @param {number[]} sizes */
function judgeSteadiness(sizes) {
  const rows = measureAll(STEADY_CASES, sizes);
  printTable(
    `## Steady frames\n\nIn milliseconds, over ${whole(STEADY_FRAMES)} frames.`,
    rows.map(({ work, timing: { time, p99 } }) => ({
      Work: work,
      Median: figure(time),
      '99th percentile': beside(p99, time),
    })),
  );
  return rows.map(({ work, timing: { time, p99 } }) =>
    atMost(`${work}: the 99th percentile, against the median`, STEADY_LIMIT, p99 / time),
  );
}

/** @type {import('../run.mjs').Section} */
export function run({ sizes }) {
  return { verdicts: [...judgeScaling(sizes), ...judgeSteadiness(sizes)] };
}
