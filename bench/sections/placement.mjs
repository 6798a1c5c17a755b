// What a frame costs for each way of placing colliders, beside the released package and three.js itself.

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Box3, Ray, Sphere } from 'three';
import { root } from '../../scripts/lib/shell.mjs';
import { BASELINE } from '../baseline.mjs';
import { freeAll, mapValues } from '../contender.mjs';
import { garbageOf } from '../garbage.mjs';
import { moveCounterOf, raycasterOf } from '../peers/three.mjs';
import { bytes, printTable, progress, timeCells, whole } from '../report.mjs';
import { chosenOr } from '../run.mjs';
import { random, scene } from '../scenes.mjs';
import { atMost } from '../targets.mjs';
import { checkAgreement, framePace, mean, takeTurns } from '../timing.mjs';

/**
 * @import { Placement } from '../placements.mjs'
 * @typedef {typeof import('../placements.mjs')} Build
 * @typedef {import('../scenes.mjs').Scene} Stage
 */

/**
 * A target is the most time that a row may take, as a multiple of the bare frame.
 * @type {{ work: string, place: (build: Build, stage: Stage) => Placement, target?: number }[]}
 */
const FRAMES = [
  { work: 'Bare spheres and boxes', place: (build, stage) => build.bare(stage), target: 1 },
  { work: 'With offsets', place: (build, stage) => build.withOffsets(stage), target: 1.2 },
  { work: 'With `offsetRotation`', place: (build, stage) => build.withOffsetRotations(stage) },
  { work: 'As `aabb`s', place: (build, stage) => build.asAabbs(stage), target: 1.2 },
  { work: 'By `setMatrices`', place: (build, stage) => build.byMatrices(stage), target: 1.4 },
  { work: 'An `InstancedMesh` of boxes', place: (build, stage) => build.asInstances(stage), target: 2 },
  { work: 'The same, under a transformed parent', place: (build, stage) => build.asInstancesUnderParent(stage) },
  { work: 'A plain mesh for each box', place: (build, stage) => build.asPlainMeshes(stage) },
];

const HOVER_TARGET = 0.5;
const HOVERS = [
  { work: 'Moving boxes', description: /** @type {const} */ ({ type: 'box', static: false }) },
  { work: 'Static triangles, the default', description: {} },
];

const STILL_SCENES = [
  { work: 'Plain meshes', groupSize: undefined, passesRoot: false },
  { work: 'Meshes in groups of 4', groupSize: 4, passesRoot: false },
  { work: 'The same, by `sync(scene)`', groupSize: 4, passesRoot: true },
];
const GARBAGE_ROUNDS = 31;

/**
 * The release makes V8 store the numbers of three.js's matrices boxed, which slows all code that shares that three.js
 * about threefold. It gets a copy of its own, so that it cannot slow `Raycaster` or the current package.
 */
const SEPARATE_THREE = new URL('three.core.js?release', import.meta.resolve('three')).href;

/**
 * @param {string} folder
 * @param {string} three
 * @returns {Promise<Build>}
 */
function loadBuild(folder, three) {
  return import(`../placements.mjs?${new URLSearchParams({ package: pathToFileURL(folder).href, three })}`);
}

/**
 * Every contender has data of its own, which is written before each round, off the clock.
 * @param {Record<string, Placement>} contenders
 * @param {Stage} stage
 * @param {() => void} advance
 */
function timeTurns(contenders, stage, advance) {
  const turns = mapValues(contenders, ({ turn }) => turn);
  return takeTurns(turns, framePace(stage.count), () => {
    advance();
    for (const { prepare } of Object.values(contenders)) prepare?.();
  });
}

/**
 * @param {Record<string, Build>} builds
 * @param {number} size
 */
function raceFrames(builds, size) {
  const base = builds.Release ? "the release's bare frame" : 'the bare frame';
  const rows = FRAMES.map(({ work, place, target }) => {
    progress(`placement: ${work}`);
    const stage = scene('swarm', size);
    const bare = (builds.Release ?? builds.Sweepcast).bare(stage);
    const contenders = { 'Bare frame': bare, ...mapValues(builds, (build) => place(build, stage)) };
    const timings = timeTurns(contenders, stage, stage.advance);
    freeAll(contenders);
    const { 'Bare frame': bareTiming, ...placed } = timings;
    checkAgreement(placed);
    return { work, target, timings, ratio: timings.Sweepcast.time / bareTiming.time };
  });
  printTable(
    `## Ways of placing ${whole(size)} colliders\n\nThe transforms going in, or a \`sync\`, and then a step. ` +
      `In milliseconds. In brackets, how many times as long as ${base}.`,
    rows.map(({ work, timings }) => ({
      Work: work,
      Pairs: whole(mean(timings.Sweepcast.counts)),
      ...timeCells(timings),
    })),
  );
  return rows.flatMap(({ work, target, ratio }) => (target ? [atMost(`${work}, against ${base}`, target, ratio)] : []));
}

/**
 * A ray from a camera outside the swarm, and the function that points it somewhere else in the swarm.
 * @param {Stage} stage
 */
function pointerOver({ positions }) {
  const { radius } = new Box3().setFromArray(positions).getBoundingSphere(new Sphere());
  const [ray, next] = [new Ray(), random(1)];
  ray.origin.set(0.6, 0.8, 1.7).multiplyScalar(radius);
  const aim = () => {
    ray.direction.set(next(), next(), next()).subScalar(0.5).multiplyScalar(radius).sub(ray.origin).normalize();
  };
  return { ray, aim };
}

/** @param {Record<string, { counts: number[] }>} timings */
function checkSameHits(timings) {
  for (const [name, { counts }] of Object.entries(timings)) {
    const round = counts.findIndex((instance, at) => instance !== timings.Raycaster.counts[at]);
    if (round >= 0) throw new Error(`${name} and Raycaster hit different instances in round ${round}`);
  }
}

/**
 * @param {Record<string, Build>} builds
 * @param {number} size
 */
function raceHovers(builds, size) {
  const rows = HOVERS.map(({ work, description }) => {
    progress(`placement: a ray, ${work}`);
    const stage = scene('swarm', size);
    const { ray, aim } = pointerOver(stage);
    const { mesh, prepare } = builds.Sweepcast.instancedBoxes(stage);
    /** @type {Record<string, Placement>} */
    const contenders = {
      Raycaster: { prepare, turn: raycasterOf(mesh, ray) },
      ...mapValues(builds, (build) => build.hovering(stage, ray, description)),
    };
    const timings = timeTurns(contenders, stage, () => {
      stage.advance();
      aim();
    });
    freeAll(contenders);
    checkSameHits(timings);
    return { work, timings };
  });
  printTable(
    `## One ray at ${whole(size)} moving instances\n\nA \`sync\` and a ray. ` +
      'In milliseconds. In brackets, how many times as long as `Raycaster`.',
    rows.map(({ work, timings }) => ({
      Colliders: work,
      'Rays that hit': `${whole(100 * mean(timings.Raycaster.counts.map((instance) => Number(instance >= 0))))}%`,
      ...timeCells(timings),
    })),
  );
  return rows.map(({ work, timings: { Sweepcast, Raycaster } }) =>
    atMost(`${work}: \`sync\` and a ray, against \`Raycaster\``, HOVER_TARGET, Sweepcast.time / Raycaster.time),
  );
}

/**
 * @param {Record<string, Build>} builds
 * @param {number} size
 */
function raceStillScenes(builds, size) {
  const rows = STILL_SCENES.map(({ work, groupSize, passesRoot }) => {
    progress(`placement: nothing changes, ${work}`);
    const stage = scene('swarm', size);
    // three.js and Sweepcast read one scene, because the time depends on where its objects happen to lie in memory.
    const { root, meshes } = builds.Sweepcast.plainBoxes(stage, groupSize);
    const syncs = mapValues(builds, (build) =>
      build.syncing(build === builds.Sweepcast ? root : build.plainBoxes(stage, groupSize).root, passesRoot),
    );
    const { Sweepcast, ...others } = mapValues(syncs, ({ turn }) => turn);
    // The release is timed apart. Otherwise it would push the shared scene out of the caches for one of the two.
    const timings = {
      ...takeTurns({ 'three.js': moveCounterOf(root, meshes), Sweepcast }, framePace(size)),
      ...takeTurns(others, framePace(size)),
    };
    const garbage = mapValues(syncs, ({ turn }) => garbageOf(turn, GARBAGE_ROUNDS));
    freeAll(syncs);
    return { work, timings, garbage };
  });
  printTable(
    `## A \`sync\` of ${whole(size)} meshes in which nothing has changed\n\nIn milliseconds. In brackets, how many ` +
      "times as long as three.js's `updateMatrixWorld` and a comparison of each mesh's matrix.",
    rows.map(({ work, timings, garbage }) => ({
      Scene: work,
      ...timeCells(timings),
      ...Object.fromEntries(Object.entries(garbage).map(([name, count]) => [`${name}'s garbage`, bytes(count)])),
    })),
  );
  return rows.flatMap(({ work, timings, garbage }) => [
    atMost(`${work}, unchanged: against three.js`, 1, timings.Sweepcast.time / timings['three.js'].time),
    atMost(`${work}, unchanged: garbage`, 0, garbage.Sweepcast, bytes),
  ]);
}

/** @type {import('../run.mjs').Section} */
export async function run({ sizes }) {
  /** @type {Record<string, Build>} */
  const builds = { Sweepcast: await loadBuild(join(root, 'dist'), 'three') };
  if (existsSync(BASELINE)) builds.Release = await loadBuild(BASELINE, SEPARATE_THREE);
  else console.log("The release has not been built, so the current package's bare frame takes its place.\n");
  const verdicts = chosenOr(sizes, [10_000]).flatMap((size) =>
    [raceFrames, raceHovers, raceStillScenes].flatMap((race) => race(builds, size)),
  );
  return { verdicts };
}
