// Results go to standard output as Markdown, and progress to standard error.

/** @import { Timing } from './timing.mjs' */

/** @param {string} message */
export const progress = (message) => console.error(`… ${message}`);

/** @param {number} count */
export const whole = (count) => Math.round(count).toLocaleString('en');

/** @param {number} count */
export const bytes = (count) => `${whole(count)} bytes`;

/** @param {number} value */
export const figure = (value) => (value < 99.95 ? value.toPrecision(3) : whole(value));

/** @param {number} ratio */
export const times = (ratio) => `${ratio.toFixed(ratio < 10 ? 2 : 1)}×`;

/**
 * A time, and how many times as long as another it is.
 * @param {number} time
 * @param {number} base
 */
export const beside = (time, base) => `${figure(time)} (${times(time / base)})`;

/**
 * @param {string} caption
 * @param {Record<string, string>[]} rows Cells by heading. The first row has every heading.
 */
export function printTable(caption, rows) {
  if (rows.length === 0) return;
  const headings = Object.keys(rows[0]);
  const body = rows.map((row) => headings.map((heading) => row[heading] ?? ''));
  const widths = headings.map((heading, column) => Math.max(heading.length, ...body.map((row) => row[column].length)));
  const rule = widths.map((width) => '-'.repeat(width));
  const line = (/** @type {string[]} */ cells) => `| ${cells.map((cell, i) => cell.padEnd(widths[i])).join(' | ')} |`;
  console.log(`${caption}\n\n${[headings, rule, ...body].map(line).join('\n')}\n`);
}

/**
 * A cell for each contender, with the others' times set beside the first's.
 * @param {Record<string, Timing>} timings
 */
export function timeCells(timings) {
  const [[ours, { time: base }], ...others] = Object.entries(timings);
  return { [ours]: figure(base), ...Object.fromEntries(others.map(([name, { time }]) => [name, beside(time, base)])) };
}

/**
 * One cell with the 99th percentiles, in the order of the contenders.
 * @param {Record<string, Timing>} timings
 */
export function percentileCell(timings) {
  const figures = Object.values(timings).map(({ p99 }) => figure(p99));
  return { '99th percentiles': figures.join(' / ') };
}

/** @param {Record<string, Timing>} timings */
export const raceCells = (timings) => ({ ...timeCells(timings), ...percentileCell(timings) });
