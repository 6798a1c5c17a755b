// How a swarm's time and memory grow, up to sizes well beyond a game's.

import { beside, figure, printTable, progress, whole } from '../report.mjs';
import { chosenOr } from '../run.mjs';
import { probe } from '../watched.mjs';

/** @type {import('../run.mjs').Section} */
export function run({ sizes }) {
  for (const size of chosenOr(sizes, [1_000_000])) {
    progress(`growth: ${whole(size)}`);
    const tenth = Math.round(size / 10);
    const [small, large] = [tenth, size].map((count) => probe('growth-probe.mjs', count));
    const rows = Object.keys(small).map((work) => ({
      'Colliders in a swarm': work,
      [whole(tenth)]: figure(small[work]),
      [whole(size)]: beside(large[work], small[work]),
    }));
    printTable('## Growth of a swarm', rows);
  }
  return { verdicts: [] };
}
