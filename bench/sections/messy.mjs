// A world that is not tidy: capsules and hulls, with scales and layers, after heavy adding and removing.

import { freeAll, mapValues } from '../contender.mjs';
import { rapier } from '../peers/rapier.mjs';
import { printTable, progress, raceCells, whole } from '../report.mjs';
import { chosenOr } from '../run.mjs';
import { random, scene } from '../scenes.mjs';
import { sweepcast } from '../sweepcast.mjs';
import { framePace, mean, race } from '../timing.mjs';
import { turnover } from '../turnover.mjs';

const HULLS = 8;
/** Each replaces a random tenth of the colliders, so that the ids end up in no order. */
const TURNOVERS = 30;
/** The second kind ignores its own, and the third meets only the second. */
const FILTERS = [
  { layers: 1, mask: 3 },
  { layers: 2, mask: 5 },
  { layers: 4, mask: 2 },
];

/**
 * @param {number} count
 * @param {() => number} next
 */
function pointsOnSphere(count, next) {
  const points = Array.from({ length: count }, () => [next() - 0.5, next() - 0.5, next() - 0.5]);
  return Float32Array.from(points.flatMap((point) => point.map((part) => (0.8 * part) / Math.hypot(...point))));
}

/**
 * Moves as `swarm` does.
 * @param {number} size
 * @returns {import('../contender.mjs').Stage}
 */
function messyStage(size) {
  const next = random(2);
  const hulls = Array.from({ length: HULLS }, (_, i) => pointsOnSphere(10 + 2 * i, next));
  const scale = () => 0.6 + next();
  /** @type {<T>(choices: T[]) => T} */
  const pick = (choices) => choices[Math.floor(next() * choices.length)];
  /** @returns {import('../contender.mjs').Shape} */
  const shape = () =>
    next() < 0.5
      ? { type: 'capsule', radius: 0.3, length: 1, scale: scale(), ...pick(FILTERS) }
      : { type: 'convex', points: pick(hulls), scale: [scale(), scale(), scale()], ...pick(FILTERS) };
  return { ...scene('swarm', size), shapes: Array.from({ length: size }, shape) };
}

/** @param {number} size */
function raceSize(size) {
  progress(`messy: ${whole(size)}`);
  const stage = messyStage(size);
  const contenders = { Sweepcast: sweepcast(stage), Rapier: rapier(stage) };
  const { draw, replaceAndStep } = turnover(stage);
  for (let round = 0; round < TURNOVERS; round++) {
    draw();
    Object.values(contenders).forEach(replaceAndStep);
  }
  const turns = mapValues(contenders, ({ frame }) => frame);
  const timings = race(turns, framePace(size), stage.advance);
  freeAll(contenders);
  return { Colliders: whole(size), Pairs: whole(mean(timings.Sweepcast.counts)), ...raceCells(timings) };
}

/** @type {import('../run.mjs').Section} */
export function run({ sizes }) {
  const about = 'Capsules and hulls in shuffled order, with scales and layers, after heavy adding and removing.';
  printTable(`## A messy world\n\n${about} In milliseconds a frame.`, chosenOr(sizes, [10_000]).map(raceSize));
  return { verdicts: [] };
}
