// Timings on a shared machine swing within seconds, so contenders take turns. A figure is the median of the means of
// blocks of rounds: a plain median would hide work that a library does every few frames.

import { mapValues } from './contender.mjs';

/**
 * @typedef {object} Pace
 * @property {number} warmUp Rounds that are left out.
 * @property {number} blocks
 * @property {number} blockLength In rounds.
 *
 * @typedef {object} Timing Of one turn, in milliseconds.
 * @property {number} time
 * @property {number} p99 The 99th percentile.
 * @property {number[]} counts What each turn found.
 */

/** The libraries differ in their tolerances, and so in a few pairs that barely touch. */
const AGREEMENT = 0.005;

/** @param {number[]} values */
const sum = (values) => values.reduce((total, value) => total + value, 0);

/** @param {number[]} values */
export const mean = (values) => sum(values) / values.length;

/** @param {number[]} values */
export const geometricMean = (values) => Math.exp(mean(values.map(Math.log)));

/** @type {(values: number[], share: number) => number} */
const percentile = (values, share) => [...values].sort((a, b) => a - b)[Math.ceil(share * values.length) - 1];

/** @param {number[]} values */
export const median = (values) => percentile(values, 0.5);

/**
 * Small worlds get many frames to warm up in, since V8 optimises a function only once it has run for a while.
 * @param {number} colliders
 * @returns {Pace}
 */
export function framePace(colliders) {
  const blocks = Math.max(3, Math.min(61, Math.round(Math.sqrt(800_000 / colliders))));
  return { warmUp: Math.min(2000, Math.ceil(400_000 / colliders)), blocks, blockLength: 16 };
}

/**
 * For turns that are long enough to stand alone.
 * @param {number} rounds
 * @returns {Pace}
 */
export const roundPace = (rounds, warmUp = 2) => ({ warmUp, blocks: rounds, blockLength: 1 });

/**
 * @param {Record<string, () => number>} turns By name. Each returns how many pairs or hits it found.
 * @param {Pace} pace
 * @param {() => void} [prepare] Runs before each round, off the clock.
 * @returns {Record<string, Timing>}
 */
export function takeTurns(turns, { warmUp, blocks, blockLength }, prepare) {
  const rounds = warmUp + blocks * blockLength;
  const logs = mapValues(turns, (turn) => ({ turn, times: Array(rounds).fill(0), counts: Array(rounds).fill(0) }));
  for (let round = 0; round < rounds; round++) {
    prepare?.();
    for (const { turn, times, counts } of Object.values(logs)) {
      const start = performance.now();
      counts[round] = turn();
      times[round] = performance.now() - start;
    }
  }
  return mapValues(logs, ({ times, counts }) => ({ ...summarise(times.slice(warmUp), blockLength), counts }));
}

/**
 * @param {number[]} times
 * @param {number} blockLength
 */
export function summarise(times, blockLength) {
  const blockMean = (/** @type {number} */ block) => mean(times.slice(block * blockLength, (block + 1) * blockLength));
  const means = Array.from({ length: times.length / blockLength }, (_, block) => blockMean(block));
  return { time: median(means), p99: percentile(times, 0.99) };
}

/**
 * Throws unless everyone found what the first did, round by round.
 * @param {Record<string, { counts: number[] }>} timings
 * @param {string[]} [late] Those who report a round late.
 */
export function checkAgreement(timings, late = []) {
  const [[first, { counts: expected }], ...others] = Object.entries(timings);
  for (const [name, { counts }] of others) {
    const found = counts.slice(late.includes(name) ? 1 : 0);
    const difference = sum(found.map((count, round) => Math.abs(count - expected[round])));
    if (!(difference <= AGREEMENT * sum(expected))) {
      throw new Error(`${name} differs from ${first} by ${difference} in ${sum(expected)} pairs or hits`);
    }
  }
}

/**
 * Takes turns at one job, for which everyone must get the same answers.
 * @type {typeof takeTurns}
 */
export function race(turns, pace, prepare) {
  const timings = takeTurns(turns, pace, prepare);
  checkAgreement(timings);
  return timings;
}

/**
 * Turns the milliseconds of a turn into microseconds for each of its calls.
 * @param {Record<string, Timing>} timings
 * @param {number} calls
 */
export function microsecondsEach(timings, calls) {
  const factor = 1000 / calls;
  return mapValues(timings, ({ time, p99, counts }) => ({ time: factor * time, p99: factor * p99, counts }));
}
