// What the package aims for, beside what a run measured.

import { printTable, times } from './report.mjs';

/**
 * @typedef {{ work: string, target: string, measured: string, met: boolean }} Verdict
 * @typedef {(work: string, limit: number, value: number, format?: (value: number) => string) => Verdict} Judge
 */

/** @type {Judge} */
export function atLeast(work, limit, value, format = times) {
  return { work, target: `at least ${format(limit)}`, measured: format(value), met: value >= limit };
}

/** @type {Judge} */
export function atMost(work, limit, value, format = times) {
  return { work, target: `at most ${format(limit)}`, measured: format(value), met: value <= limit };
}

/**
 * How many times as long one contender took as another.
 * @param {Record<string, { time: number }>} timings
 * @param {string} theirs
 */
export const lead = (timings, theirs, ours = 'Sweepcast') => timings[theirs].time / timings[ours].time;

/**
 * Judges the row in which a lead is least, and names it.
 * @template {{ name: string }} Row
 * @param {string} work
 * @param {number} limit
 * @param {Row[]} rows
 * @param {(row: Row) => number} leadIn
 */
export function atLeastInAll(work, limit, rows, leadIn) {
  const worst = rows.reduce((least, row) => (leadIn(row) < leadIn(least) ? row : least));
  return atLeast(`${work}, at worst (${worst.name})`, limit, leadIn(worst));
}

/**
 * @param {Verdict[]} verdicts
 * @param {boolean} isNarrowed Whether the run had its own choice of scenes or sizes.
 */
export function printVerdicts(verdicts, isNarrowed) {
  const caveat = isNarrowed ? ' The targets are meant for all scenes at the usual sizes, which this run changed.' : '';
  printTable(
    `## Targets\n\n${verdicts.filter(({ met }) => met).length} of ${verdicts.length} are met.${caveat}`,
    verdicts.map(({ work, target, measured, met }) => ({
      Work: work,
      Target: target,
      Measured: measured,
      Met: met ? 'yes' : '**no**',
    })),
  );
}
