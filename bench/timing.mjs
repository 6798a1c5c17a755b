// Timings on a shared machine swing within seconds, so contenders take turns, and a figure is a median.

/** The libraries differ in their tolerances, and so in a few pairs that barely touch. */
const AGREEMENT = 0.005;

/** @param {number[]} values */
const median = (values) => [...values].sort((a, b) => a - b)[values.length >> 1];

/**
 * Gives each contender one turn, checks that they agree, and returns their milliseconds.
 * @param {Record<string, () => number>} turns By name. Each returns a count.
 */
export function takeTurns(turns) {
  const results = Object.values(turns).map((turn) => {
    const start = performance.now();
    return { count: turn(), time: performance.now() - start };
  });
  const counts = results.map(({ count }) => count);
  if (counts.some((count) => Math.abs(count - counts[0]) > Math.max(1, AGREEMENT * counts[0]))) {
    throw new Error(`${Object.keys(turns).join(', ')} disagree: they found ${counts.join(', ')}`);
  }
  return results.map(({ time }) => time);
}

/**
 * The median over rounds of each contender's time. The first round warms up, and is left out.
 * @param {number} rounds
 * @param {() => number[]} round
 */
export function medians(rounds, round) {
  const times = Array.from({ length: rounds + 1 }, round).slice(1);
  return times[0].map((_, contender) => median(times.map((row) => row[contender])));
}

/**
 * @param {string} title
 * @param {string} work
 * @param {number[]} times Ours first.
 */
export function printRow(title, work, [ours, ...theirs]) {
  const figure = (/** @type {number} */ time) => (time < 100 ? time.toPrecision(3) : time.toFixed(0));
  printCells([title, work, figure(ours), ...theirs.map((time) => `${figure(time)} (${(time / ours).toFixed(1)}×)`)]);
}

/** @param {string[]} cells */
export function printCells(cells) {
  console.log(
    cells
      .map((cell, column) => cell.padEnd([21, 17, 11][column] ?? 17))
      .join('')
      .trimEnd(),
  );
}
